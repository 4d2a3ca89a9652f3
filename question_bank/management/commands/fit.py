from typing import Any, get_args

from django.core.management.base import CommandParser

from mixed_models.data_files import read_data_for
from mixed_models.errors import ModelError
from mixed_models.families import Family
from mixed_models.fitting import fit
from mixed_models.formula import parse_formula
from mixed_models.report import as_json, as_text
from tables.datasets import DATASET_LIMITS
from ui import commands


class Command(commands.Command):
    help = "Fit a mixed model to a data file, as an answer key is fitted."
    refusals = (ModelError,)

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("data", metavar="DATA.csv", help="a CSV or xlsx file with a header row")
        parser.add_argument("formula", metavar="FORMULA", help='in lme4 syntax, such as "y ~ arm + (1 | centre)"')
        parser.add_argument("--ml", action="store_true", help="fit by maximum likelihood, not REML")
        families = ", ".join(get_args(Family))
        parser.add_argument(
            "--family", default="gaussian", metavar="F", help=f"one of {families}; the first by default"
        )
        parser.add_argument(
            "--factor", action="append", default=[], metavar="COLUMN", help="treat a column of numbers as labels"
        )

    def run(self, **options: Any) -> None:
        model, factors = parse_formula(options["formula"]), options["factor"]
        data = read_data_for(model, self.read(options["data"], DATASET_LIMITS.megabytes), factors)
        result = fit(model, data, method="ML" if options["ml"] else "REML", family=options["family"], factors=factors)
        self.report(as_json(result) | {"formula": options["formula"]}, as_text(result))
