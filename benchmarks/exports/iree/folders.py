"""IREE keeps a module in a folder that is named after it, less all but a few ASCII characters."""

from benchmarks.matrix import Matrix
from benchmarks.matrix.expansion import by_module
from catalog.core.problems import BenchgridError
from catalog.files.iree.schema import module_folder


def folder_ending(build_name: str) -> str:
    """What a build adds to the folder of its source."""
    return module_folder(build_name).removeprefix(module_folder(""))


def check_folders(matrix: Matrix) -> None:
    """One module would overwrite another, and be measured in its place."""
    if not _may_collide(matrix):
        return
    owners: dict[str, str] = {}
    for module, _ in by_module(matrix):
        folder = module_folder(module.name)
        if (owner := owners.setdefault(folder, module.name)) != module.name:
            raise BenchgridError(
                f"IREE would keep both {owner!r} and {module.name!r} in the folder {folder}. "
                "Rename one of their entries, so that they differ in a digit or an ASCII letter."
            )


def _may_collide(matrix: Matrix) -> bool:
    """From the sources and the builds alone, since there may be a million modules."""
    build_names = {build.name for build in matrix.builds}
    starts = {module_folder(source.name) for source in matrix.sources}
    endings = set(map(folder_ending, build_names))
    if len(starts) < len(matrix.sources) or len(endings) < len(build_names):
        return True
    # What one ending has in front of another could as well be the last of a start.
    overlaps = {
        text[:n] for text in endings for n in range(1, len(text) + 1) if text[n:] in endings
    }
    return any(start + overlap in starts for overlap in overlaps for start in starts)
