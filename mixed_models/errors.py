"""Why a model was refused. Every message is written for the person who gave the formula or the data."""


class ModelError(ValueError):
    """A formula, data set or design that cannot be used."""


class FormulaError(ModelError):
    """A formula that cannot be read. `position` counts characters from 0."""

    def __init__(self, message: str, position: int | None = None) -> None:
        super().__init__(message)
        self.position = position


class DataError(ModelError):
    """Data that do not suit the model."""


class FitError(ModelError):
    """The likelihood has no finite maximum on these data, or none was reached."""
