"""Each kind of entry as IREE's object, beside the way back.

`*_fields` gives the catalog-file fields of an object. `*_object` gives the object of any entry,
whether it came from IREE or not, or of a stage that is left out.
"""

from collections.abc import Iterable

from catalog.core import entries, placeholders
from catalog.core.documents import Document
from catalog.core.frozen import Catalog
from catalog.core.keys import TRANSPARENT_KEY
from catalog.files.iree import schema
from catalog.files.iree.schema import constant
from catalog.files.iree.terms import enumerator

NONE = "NONE"
_IMPORT_TOOLS = {"TF_IMPORTER": "iree-import-tf", "TFLITE_IMPORTER": "iree-import-tflite"}


def model_fields(model: schema.Model, format_name: str) -> Document:
    return {
        "tags": model.tags,
        "format": format_name,
        "source": model.source_url,
        "entry": model.entry_function,
        "inputs": model.input_types,
        "options": {},
    }


def model_object(model: entries.Model, catalog: Catalog) -> schema.Model:
    return schema.Model(
        **_identity(model),
        tags=list(model.tags),
        source_type=_term(model.format, catalog),
        source_url=model.source,
        entry_function=model.entry,
        input_types=list(model.inputs),
    )


def import_config_fields(config: schema.ImportConfig, format_name: str) -> Document:
    tool = "" if config.tool == NONE else _IMPORT_TOOLS.get(config.tool, config.tool)
    options = {"dialect": config.dialect_type.lower(), "tool": tool}
    return {"format": format_name, "flags": escaped(config.import_flags), "options": options}


def import_config_object(config: entries.ImportConfig | None) -> schema.ImportConfig:
    tool = _option(config, "tool", NONE)
    return schema.ImportConfig(
        **_identity(config),
        tool=next((name for name, program in _IMPORT_TOOLS.items() if program == tool), tool),
        dialect_type=constant(_option(config, "dialect", NONE)),
        import_flags=_flags(config),
    )


def compile_config_fields(config: schema.CompileConfig, target_flags: list[str]) -> Document:
    (target,) = config.compile_targets
    options = {
        "target_architecture": target.target_architecture,
        "target_abi": target.target_abi,
        "target_flags": target_flags,
    }
    return {"tags": config.tags, "flags": escaped(config.extra_flags), "options": options}


def compile_config_object(
    config: entries.CompileConfig | None, catalog: Catalog
) -> schema.CompileConfig:
    backend = catalog.get(entries.Backend, config.backend) if config and config.backend else None
    architecture = _term(next(iter(config.architectures), None) if config else None, catalog)
    target = schema.Target(
        target_backend=enumerator(backend) if backend else NONE,
        target_architecture=_option(config, "target_architecture", architecture),
        target_abi=_option(config, "target_abi", NONE),
    )
    return schema.CompileConfig(
        **_identity(config),
        tags=list(config.tags if config else ()),
        compile_targets=[target],
        extra_flags=_flags(config),
    )


def execution_config_fields(config: schema.ExecutionConfig, device: str) -> Document:
    driver = "" if config.driver == _driver(device) else config.driver
    options = {"device": device, "loader": config.loader, "driver": driver}
    return {"tags": config.tags, "flags": escaped(config.extra_flags), "options": options}


def execution_config_object(config: entries.ExecutionConfig | None) -> schema.ExecutionConfig:
    return schema.ExecutionConfig(
        **_identity(config),
        tags=list(config.tags if config else ()),
        loader=_option(config, "loader", NONE),
        driver=_option(config, "driver", _driver(_option(config, "device", ""))),
        extra_flags=_flags(config),
    )


def device_fields(device: schema.Device, host: schema.Host) -> Document:
    cpu = device.device_parameters.cpu_params
    named_otherwise = device.host_environment != _host_name(host)
    options = {
        "host_architecture": host.architecture,
        "host_environment": device.host_environment if named_otherwise else "",
        # No pinned cores are written as no `cpu_params` at all, unless the export had both.
        "cpu_params": "empty" if cpu and not cpu.pinned_cores else "",
    }
    return {
        "tags": device.tags,
        "os": host.platform,
        "machine": device.device_name,
        "pinned_cores": cpu.pinned_cores if cpu else [],
        "options": options,
    }


def device_object(device: entries.Device, catalog: Catalog) -> schema.Device:
    has_cpu = device.pinned_cores or device.options.get("cpu_params")
    cpu = schema.CpuParameters(pinned_cores=list(device.pinned_cores)) if has_cpu else None
    host_name = _host_name(host_object(device, catalog))
    return schema.Device(
        **_identity(device),
        device_name=machine_name(device),
        tags=list(device.tags),
        host_environment=_option(device, "host_environment", host_name),
        architecture=_term(device.architecture, catalog),
        device_parameters=schema.DeviceParameters(cpu_params=cpu),
    )


def host_object(device: entries.Device, catalog: Catalog) -> schema.Host:
    own = catalog.get(entries.Term, device.architecture).name if device.architecture else "unknown"
    architecture = _option(device, "host_architecture", own)
    return schema.Host(platform=device.os or "unknown", architecture=architecture)


def machine_name(device: entries.Device) -> str:
    return device.machine or device.name


def input_object(data: entries.Input | None) -> schema.Input:
    return schema.Input(**_identity(data))


def escaped(flags: Iterable[str]) -> list[str]:
    return [placeholders.escape(flag) for flag in flags]


def _flags(config: entries.Config | None) -> list[str]:
    return [placeholders.unescape(flag) for flag in config.flags] if config else []


def _identity(entry: entries.KeyedEntry | None) -> Document:
    return {"id": entry.key, "name": entry.name} if entry else {"id": TRANSPARENT_KEY, "name": ""}


def _option(entry: entries.Entry | None, name: str, default: str) -> str:
    return str(entry.options.get(name) or default) if entry else default


def _term(term_id: str | None, catalog: Catalog) -> str:
    return enumerator(catalog.get(entries.Term, term_id)) if term_id else NONE


def _driver(device: str) -> str:
    return constant(device.partition("://")[0]) or NONE


def _host_name(host: schema.Host) -> str:
    return constant(f"{host.platform}_{host.architecture}")
