"""Declared operations, as drf-spectacular wants them."""

import inspect
import re
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ComponentRegistry, ResolvedComponent

from catalog.api.operations import JSON, MULTIPART, Parameters, Reply, operation_of
from catalog.api.schemas import TEXT


class DeclaredSchema(AutoSchema):
    def get_operation(
        self, path: str, path_regex: str, path_prefix: str, method: str, registry: ComponentRegistry
    ) -> dict[str, Any]:
        self.path, self.path_prefix, self.method = path, path_prefix, method
        self.registry = registry
        declared = operation_of(self.view, method)
        text = inspect.getdoc(getattr(self.view, method.lower())) or ""
        summary, description = re.split(r"(?<=\.)\s+|$", text, maxsplit=1)
        words = re.findall(r"[a-z]+", re.sub(path_prefix, "", path).replace("{", "by-"))
        replies = dict(declared.replies)
        if declared.reply:
            replies[200] = Reply("The answer.", {JSON: declared.reply})
        operation = {
            "operationId": "_".join([method.lower(), *words]),
            "summary": summary.replace("`", ""),
            "description": description,
            "tags": self.get_tags(),
            "security": self.get_auth(),
            "parameters": [
                *_parameters(declared.path, "path"),
                *_parameters(declared.query, "query"),
                *_parameters(declared.headers, "header"),
            ],
            "responses": {str(status): _response(replies[status]) for status in sorted(replies)},
        }
        if declared.body:
            bodies = {
                MULTIPART if declared.upload else JSON: declared.body,
                **declared.other_bodies,
            }
            content = {media_type: {"schema": schema} for media_type, schema in bodies.items()}
            operation["requestBody"] = {"required": True, "content": content}
        shared: dict[str, Any] = self._with_components(operation)
        return shared

    def get_tags(self) -> list[str]:
        """Each kind has a heading of its own, and the other views that of their module."""
        module = type(self.view).__module__.rpartition(".")[2]
        return super().get_tags() if hasattr(self.view, "kind") else [module]

    def _with_components(self, node: Any) -> Any:
        """A copy in which each schema that has a title is a reference to a component."""
        if isinstance(node, list):
            return [self._with_components(item) for item in node]
        if not isinstance(node, dict):
            return node
        copy = {key: self._with_components(item) for key, item in node.items()}
        if not isinstance(title := node.get("title"), str):
            return copy
        component = ResolvedComponent(title, ResolvedComponent.SCHEMA, copy, title)
        self.registry.register_on_missing(component)
        return component.ref


def _parameters(parameters: Parameters, location: str) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "in": location,
            "description": parameter.help,
            "required": parameter.required or location == "path",
            "schema": parameter.schema(),
        }
        for name, parameter in parameters.items()
    ]


def _response(reply: Reply) -> dict[str, Any]:
    parts = {
        "description": reply.description,
        "content": {media: {"schema": schema} for media, schema in reply.content.items()},
        "headers": {
            name: {"description": text, "schema": TEXT} for name, text in reply.headers.items()
        },
    }
    return {name: part for name, part in parts.items() if part}
