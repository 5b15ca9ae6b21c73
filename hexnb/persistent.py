"""rpds' persistent map and set, as types that can be subscripted and that pydantic can save."""

from typing import TYPE_CHECKING, Annotated

from pydantic import GetPydanticSchema
from pydantic_core import core_schema
from rpds import HashTrieMap, HashTrieSet

__all__ = ["Map", "Set"]

if TYPE_CHECKING:
    Map = HashTrieMap
    Set = HashTrieSet
else:

    def _persistent(kind, plain, to_plain):
        def schema_for(arguments):
            def schema(_, handler):
                inner = handler.generate_schema(plain[arguments])
                saving = core_schema.plain_serializer_function_ser_schema(
                    to_plain, return_schema=inner
                )
                return core_schema.no_info_after_validator_function(
                    kind, inner, serialization=saving
                )

            return Annotated[kind, GetPydanticSchema(schema)]

        class Persistent:
            def __new__(cls, *content):
                return kind(*content)

            def __class_getitem__(cls, arguments):
                return schema_for(arguments)

        return Persistent

    Map = _persistent(HashTrieMap, dict, lambda held: dict(held.items()))
    Set = _persistent(HashTrieSet, list, list)
