"""The helpers of a converted script, each for a place where Spark's own would not give Pig's result.

As in `pyspark.sql.functions`, a `str` names a column. A name with a capital, such as `ToDate`, is Pig's built-in.
Types are written as in an AS clause; docs/converted.md has the rest.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Union

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from pig_on_spark._script import Script

Value = Union[Column, str, int, float, bool, None]


def start() -> None:
    """Reads Pig's options from the command line, such as `-p NAME=VALUE` and `-m FILE`."""
    Script(sys._getframe(1).f_globals["__file__"], sys.argv[1:])


# Parameters


def parameter(name: str, default: str | Callable[[], str] | None = None) -> str:
    value: str | None = _java("parameter", name, True)
    if value is not None:
        return value
    if default is None:
        Script.current.refuse(f"the parameter `{name}` has no value", f"pass -p {name}=VALUE")
    return default() if callable(default) else default


def fixed_parameter(name: str, value: str) -> None:
    """A parameter whose value has become code. Any other value is refused."""
    if _java("parameter", name, False) not in (None, value):
        Script.current.refuse(f"`{name}` holds code, and was fixed at conversion", "convert the script with this value")


def as_int(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,10}", text) or abs(int(text)) >= 2**31:
        Script.current.refuse(f"'{text}' is no int", "a value of another type needs the script converted with it")
    return int(text)


def as_double(text: str) -> float:
    if not re.fullmatch(r"-?[0-9]*\.[0-9]+", text):
        Script.current.refuse(f"'{text}' is no double", "write it with a decimal point")
    return float(text)


def output_of(command: str) -> str:
    """What a shell command prints."""
    return str(_java("outputOf", command))


# Commands


def _command(verb: str) -> Callable[..., None]:
    def run(*words: str) -> None:
        _java("command", verb, list(words))

    return run


cat, cd, cp, fs, ls, mkdir, mv, pwd, rm, rmf, sh, sql = map(
    _command, "cat cd cp fs ls mkdir mv pwd rm rmf sh sql".split()
)
copy_from_local, copy_to_local = _command("copyFromLocal"), _command("copyToLocal")
register, set_property = _command("register"), _command("set")


def echo(text: str) -> None:
    """Prints a line, in its turn among those of `dump`."""
    _java("echo", text)


# Functions


@dataclass(frozen=True)
class constant:
    """Text that a function must know for a constant."""

    value: str


class function:
    """A function, loader, storer or serialiser of Pig's or of yours, with its constructor's arguments."""

    def __init__(self, name: str, *arguments: str) -> None:
        self.spec = [name, *arguments]

    def __call__(self, *arguments: Value | constant, types: str = "", feeding: str = "whole") -> Column:
        """`feeding` a bag in "batches" takes an Accumulator, and in "stages" an Algebraic function."""
        given = [
            one.value if isinstance(one, constant) else _jc(one) if isinstance(one, (Column, str)) else one
            for one in arguments
        ]
        return _column("call", self.spec, given, types, feeding)


storage = function


def java_method(owner: str, name: str) -> function:
    """A static method of a class, or with no owner a method of the first argument."""
    return function("io.pigonspark.spark.bridge.JavaMethod", owner, name)


def __getattr__(name: str) -> function:
    if not name[0].isupper():
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return function(name)


# Whole relations


def load(path: str, schema: str = "bytearray...", using: function | None = None) -> DataFrame:
    """Without a schema, the one column `fields` is an array."""
    return _frame("load", path, schema, using.spec if using else [])


def describe_input(alias: str, path: str, using: function) -> None:
    """Prints the schema that is stored with some data."""
    _java("describeInput", alias, path, using.spec)


def store(rows: DataFrame, path: str, using: function | None = None, schema: str = "") -> None:
    _java("store", rows._jdf, path, using.spec if using else [], schema)


def dump(rows: DataFrame, schema: str = "") -> None:
    _java("dump", rows._jdf, schema)


def stream(
    rows: DataFrame,
    command: str,
    schema: str = "",
    ship: Sequence[str] = (),
    cache: Sequence[str] = (),
    inputs: Sequence[tuple[str | None, function | None]] = (),
    outputs: Sequence[tuple[str | None, function | None]] = (),
    stderr: str | None = None,
    stderr_limit: int = 0,
) -> DataFrame:
    """Each input and output is a file, or None for the standard one, and its serialiser."""
    ends = [[[file, *(using.spec if using else [])] for file, using in side] for side in (inputs, outputs)]
    return _frame("stream", rows._jdf, schema, command, list(ship), list(cache), *ends, stderr, stderr_limit)


def keep(rows: DataFrame) -> DataFrame:
    """Computes rows once for all that use them. Unlike `persist`, it cuts the plan, and lets go when files change."""
    return _frame("keep", rows._jdf)


def rank(rows: DataFrame, name: str, ties: Sequence[Value] = (), dense: bool = False) -> DataFrame:
    """Numbers rows in the order that they have, on all cores. Neighbours that are equal in `ties` share a number."""
    keys = {f"{name}_tie_{index}": _col(key) for index, key in enumerate(ties)}
    keyed = rows.select(*(key.alias(column) for column, key in keys.items()), "*")
    return _frame("rank", keyed._jdf, len(keys), dense, name).drop(*keys)


def first_rows(rows: DataFrame, count: int | Column) -> DataFrame:
    """As `limit`, which keeps an order only straight after a sort, and takes only a constant."""
    number = rows.sparkSession.range(1).select(count).collect()[0][0] if isinstance(count, Column) else count
    if number is None or number < 0:
        if rows.isEmpty():
            return rows
        Script.current.refuse(f"the count of this LIMIT is {number}", "it must be 0 or more")
    position = "_".join([*rows.columns, "position"])
    numbered = rows.withColumn(position, F.monotonically_increasing_id())
    return numbered.orderBy(position).limit(min(number, 2**31 - 1)).drop(position)


def scalar(rows: DataFrame) -> Column:
    """The value of a one-column relation that has at most one row. It is computed now."""
    return Column(_java("scalar", rows._jdf))


def reducers() -> int:
    """The number of reducers that Pig would choose for the inputs so far."""
    return int(_java("reducers"))


# Values


def cast(value: Value, source: str, target: str) -> Column:
    return _column("cast", _jc(value), source, target)


def _from_bytes(target: str) -> Callable[[Value], Column]:
    return lambda value: cast(value, "bytearray", target)


# Loaded text, read by PigStorage's rules: what is no number becomes null.
to_int, to_long, to_float, to_double, to_chararray = map(_from_bytes, ["int", "long", "float", "double", "chararray"])


def strict_double(text: Value) -> Column:
    """Loaded text as SUM, MIN and MAX read it: what is no number fails the job."""
    return _column("strictDouble", _jc(text))


def _arithmetic(operation: str) -> Callable[[Value, Value, str], Column]:
    return lambda left, right, kind: _apply(operation, [left, right], f"{kind}, {kind}", kind)


# Integers divide toward zero, a modulus of zero fails the job, and big numbers are exact.
add, subtract, multiply, divide, modulo = map(_arithmetic, ["ADD", "SUBTRACT", "MULTIPLY", "DIVIDE", "MODULO"])


def negate(value: Value, kind: str) -> Column:
    return _apply("NEGATE", [value], kind, kind)


def if_else(*parts: Value) -> Column:
    """Conditions and values in turn, and last the value if none holds. A null condition gives null."""
    chosen: Any = F
    for condition, value in zip(parts[:-1:2], parts[1::2]):
        chosen = chosen.when(_col(condition), _col(value)).when(_col(condition).isNull(), None)
    return chosen.otherwise(_col(parts[-1]))


def matches(text: Value, pattern: Value) -> Column:
    return _apply("MATCHES", [text, pattern], "chararray, chararray", "boolean")


def matches_literal(text: Value, pattern: str) -> Column:
    """Pig reads a simple pattern that stands in the script by other rules than Java's."""
    return _column("matches", _jc(text), pattern)


def key(value: Value, kind: str) -> Column:
    """Bytes that are equal, and in order, just as Pig has the values."""
    return _column("key", _jc(value), kind)


def has_null(value: Value, kind: str) -> Column:
    """Whether a key matches no other: it is null, or a tuple with a null in it."""
    return F.coalesce(_column("hasNullMember", _jc(value), kind), F.lit(True))


def sortable(number: Value) -> Column:
    """A long that compares as Pig compares doubles, with -0.0 below 0.0."""
    return _column("sortable", _jc(number), False)


def min_double(number: Value) -> Column:
    """The aggregate MIN, which is NaN if any value is."""
    return _column("fromSortable", _jc(F.min(_column("sortable", _jc(number), True))))


def max_double(number: Value) -> Column:
    """The aggregate MAX, which tells -0.0 from 0.0."""
    return _column("fromSortable", _jc(F.max(sortable(number))))


# Tuples, bags and maps


def or_one_null(bag: Value) -> Column:
    """FLATTEN drops the row of an empty bag, and keeps that of a null one."""
    return F.coalesce(_col(bag), F.array(F.lit(None)))


def flatten(bag: Value) -> Column:
    return F.explode(or_one_null(bag))


def as_bag(value: Value, member: str = "any") -> Column:
    """The rows that FLATTEN makes of a value whose type only run time tells."""
    return _apply("FLATTEN_DYNAMIC", [value], "any", f"{{({member}...)}}")


def is_empty(size: Value) -> Column:
    """Of a bag's size. A null fails the job."""
    return F.coalesce(_col(size), F.raise_error("IsEmpty was given null")) == 0


def sort_bag(bag: Value, kind: str, by: Sequence[str | int], ascending: Sequence[bool] = (), limit: int = -1) -> Column:
    """`by` has names or positions, or "*" for the whole tuple."""
    names = ["*", *Script.current.call(Script.current.columns.fieldNames, kind).toArray()]
    positions = [names.index(one) - 1 if isinstance(one, str) else one for one in by]
    return _column("sortBag", _jc(bag), kind, positions, list(ascending or [True] * len(by)), limit)


def distinct_bag(bag: Value, kind: str) -> Column:
    return _column("distinctBag", _jc(bag), kind)


def to_map(pairs: Value, kind: str = "bytearray") -> Column:
    """A map of a bag of pairs, in which the last of a key wins. It is held as such a bag."""
    return _apply("MAKE_MAP", [pairs], f"{{(chararray, {kind})}}", f"map[{kind}]")


def look_up(entries: Value, name: str | None, kind: str = "bytearray") -> Column:
    return _column("lookUp", _jc(entries), _jc(F.lit(name)), kind)


def pad(fields: Value, width: int, kind: str = "bytearray") -> Column:
    """A row without a schema, filled with nulls up to a width."""
    return _apply("PAD", [fields, width], f"({kind}...), int", f"({kind}...)")


def _apply(operation: str, operands: list[Value], types: str, result: str) -> Column:
    return _column("apply", operation, [_jc(operand) for operand in operands], types, result)


def _col(value: Value) -> Column:
    return F.col(value) if isinstance(value, str) else F.lit(value)


def _jc(value: Value) -> Any:
    return _col(value)._jc


def _java(method: str, *arguments: object) -> Any:
    return Script.current.call(getattr(Script.current.java, method), *arguments)


def _column(method: str, *arguments: object) -> Column:
    return Column(Script.current.call(getattr(Script.current.columns, method), *arguments))


def _frame(method: str, *arguments: object) -> DataFrame:
    spark = Script.current.spark
    return DataFrame(_java(method, *arguments), spark)
