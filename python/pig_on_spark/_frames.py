"""Turns a pandas frame into Spark's."""

from __future__ import annotations

import datetime
from typing import TYPE_CHECKING, Any

from pig_on_spark._results import PigError

if TYPE_CHECKING:
    import pandas
    from pyspark.sql import DataFrame, SparkSession

SPARK_TYPES = {"b": "boolean", "i": "long", "u": "long", "f": "double", "M": "timestamp"}


def from_pandas(spark: SparkSession, frame: pandas.DataFrame) -> DataFrame:
    """Whatever pandas takes for missing becomes null, where Spark would keep NaN. The index is left out."""
    if not frame.columns.is_unique:
        raise PigError(f"error: two columns are named `{frame.columns[frame.columns.duplicated()][0]}`")
    columns = [_values(frame.iloc[:, position]) for position in range(frame.shape[1])]
    types = [
        SPARK_TYPES.get(dtype.kind) or _inferred(spark, name, values)
        for (name, dtype), values in zip(frame.dtypes.items(), columns)
    ]
    schema = ", ".join(f"c{position} {name}" for position, name in enumerate(types))
    return spark.createDataFrame(list(zip(*columns)), schema).toDF(*map(str, frame.columns))


def _values(column: pandas.Series) -> list[Any]:
    values = [None if missing else value for value, missing in zip(column.tolist(), column.isna())]
    return [value and value.to_pydatetime() for value in values] if column.dtype.kind == "M" else values


def _inferred(spark: SparkSession, name: object, values: list[Any]) -> str:
    if all(value is None or isinstance(value, str) for value in values):
        return "string"
    refusal = PigError(f"error: Pig has no type for the values of the column `{name}`")
    if any(isinstance(value, datetime.timedelta) for value in values):
        raise refusal
    try:
        return str(spark.createDataFrame([(value,) for value in values]).schema[0].dataType.simpleString())
    except (TypeError, ValueError) as error:
        raise refusal from error
