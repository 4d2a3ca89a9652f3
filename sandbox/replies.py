"""The replies of a job. The code under test controls every byte of them, so they are bounded JSON and nothing more."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

REPLY_LIMIT = 8 * 2**20

# PostgreSQL stores no NUL in text.
Text = Annotated[str, Field(max_length=20_000), AfterValidator(lambda text: text.replace("\0", ""))]
# Failing fast keeps a long list of bad cells from becoming a long list of errors.
Numbers = Annotated[list[float | None], Field(fail_fast=True)]
Texts = Annotated[list[Text], Field(fail_fast=True)]
Png = Annotated[str, Field(pattern=r"^iVBORw0KGgo[A-Za-z0-9+/]*={0,2}$")]


class _Sent(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Array(_Sent):
    """A number, a vector or a matrix, by rows. None stands for NaN, NA and infinity."""

    kind: Literal["array"]
    shape: Annotated[list[Annotated[int, Field(ge=0, le=10**8)]], Field(max_length=2)]
    cells: Numbers
    labels: Texts | None = None


class Words(_Sent):
    kind: Literal["words"]
    cells: Texts


class Table(_Sent):
    kind: Literal["table"]
    columns: Annotated[list[tuple[Text, Annotated[Array | Words, Field(discriminator="kind")]]], Field(fail_fast=True)]
    labels: Texts | None = None


class Model(_Sent):
    """A fitted model, by what no reparameterisation changes. The lists have an entry a row, on the link scale."""

    kind: Literal["model"]
    reml: bool | None
    coefficients: int
    variance_parameters: int
    residual_variance: float | None
    means: Numbers
    random_variances: Numbers


class Other(_Sent):
    kind: Literal["other"]
    type: Text


class Record(_Sent):
    """A dict, or a named list."""

    kind: Literal["record"]
    fields: Annotated[list[tuple[Text, "Value"]], Field(fail_fast=True)]


Value = Annotated[Array | Words | Table | Model | Other | Record, Field(discriminator="kind")]


class Fault(_Sent):
    kind: Literal["syntax", "missing", "arguments", "exception", "memory", "exit", "input"]
    name: Text = ""
    text: Text = ""
    line: Annotated[int, Field(ge=0, le=200_000)] = 0
    defined: Texts = []


class Reply(_Sent):
    value: Value | None = None
    fault: Fault | None = None
    stopped_short: bool = False
    skipped: Annotated[list[Fault], Field(max_length=3, fail_fast=True)] = []
    plots: Annotated[list[Png], Field(max_length=6, fail_fast=True)] = []
