"""Turns a pandas frame into Spark's."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas
    from pyspark.sql import DataFrame, SparkSession

SPARK_TYPES = {"b": "boolean", "i": "long", "u": "long", "f": "double", "M": "timestamp"}


def from_pandas(spark: SparkSession, frame: pandas.DataFrame) -> DataFrame:
    """Whatever pandas takes for missing becomes null, where Spark would keep NaN. The index is left out."""
    columns = [_values(frame.iloc[:, position]) for position in range(frame.shape[1])]
    types = [SPARK_TYPES.get(dtype.kind) or _inferred(spark, values) for dtype, values in zip(frame.dtypes, columns)]
    schema = ", ".join(f"c{position} {name}" for position, name in enumerate(types))
    return spark.createDataFrame(list(zip(*columns)), schema).toDF(*map(str, frame.columns))


def _values(column: pandas.Series) -> list[Any]:
    values = [None if missing else value for value, missing in zip(column.tolist(), column.isna())]
    return [value and value.to_pydatetime() for value in values] if column.dtype.kind == "M" else values


def _inferred(spark: SparkSession, values: list[Any]) -> str:
    if all(value is None or isinstance(value, str) for value in values):
        return "string"
    return str(spark.createDataFrame([(value,) for value in values]).schema[0].dataType.simpleString())
