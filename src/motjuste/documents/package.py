"""A Word file's archive, and the XML parts in it."""

import io
import posixpath
import zipfile
import zlib
from typing import Any

from lxml import etree

from motjuste.errors import MotjusteError

MAX_UNPACKED, MAX_PART = 500_000_000, 50_000_000
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_MAIN, _TYPES = "officeDocument", "[Content_Types].xml"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, etree.XMLSyntaxError, RuntimeError, ValueError)


class Package:
    """The parts that have been asked for are written again by `to_bytes`, and the rest copied."""

    def __init__(self, data: bytes, name: str) -> None:
        self._name, self._parts = name, dict[str, Any]()
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise self._damaged(error) from error
        if sum(member.file_size for member in self._archive.infolist()) > MAX_UNPACKED:
            raise self._too_large(f"over {MAX_UNPACKED // 10**6} MB")
        self._main, self._relations = "", ""
        self._main = self._target(_MAIN) or ""
        self.body: Any = self._part(self._main) if self._main else None
        if self.body is None or etree.QName(self.body).localname != "document":
            raise MotjusteError(f"{name} is no Word document. Save it from Word as a .docx.")

    def related(self, kind: str) -> Any:
        """The main part's "comments" or "styles", or None."""
        target = self._target(kind)
        return self._part(target) if target in self._archive.namelist() else None

    def add(self, kind: str, root: Any) -> None:
        """Give the main part one that it lacks."""
        name = self._target(kind)
        if name is None:
            name = posixpath.join(posixpath.dirname(self._main), f"{kind}-motjuste.xml")
            attributes = {"Type": f"{self._relations}/{kind}", "Target": posixpath.basename(name)}
            etree.SubElement(
                self._links(), _link("Relationship"), attributes, Id=f"motjuste-{kind}"
            )
        content = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
        if all(known.get("PartName") != f"/{name}" for known in self._part(_TYPES)):
            override = f"{{{_PACKAGE}/content-types}}Override"
            etree.SubElement(self._part(_TYPES), override, PartName=f"/{name}", ContentType=content)
        self._parts[name] = root

    def to_bytes(self) -> bytes:
        """The archive."""
        out, members = (
            io.BytesIO(),
            {member.filename: member for member in self._archive.infolist()},
        )
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
            for name in members | self._parts:
                if name in self._parts:
                    tree = self._parts[name].getroottree()
                    data = etree.tostring(tree, encoding="UTF-8", standalone=True)
                else:
                    data = self._read(name)
                archive.writestr(name, data)
        return out.getvalue()

    def _links(self) -> Any:
        folder, name = posixpath.split(self._main)
        path = posixpath.join(folder, "_rels", f"{name}.rels")
        if path not in self._archive.namelist():
            self._parts.setdefault(
                path,
                etree.Element(_link("Relationships"), nsmap={None: f"{_PACKAGE}/relationships"}),
            )
        return self._part(path)

    def _target(self, kind: str) -> str | None:
        for link in self._links():
            relations, _, found = link.get("Type", "").rpartition("/")
            if found == kind:
                self._relations = relations
                path = posixpath.join("/", posixpath.dirname(self._main), link.get("Target", ""))
                return posixpath.normpath(path).lstrip("/")
        return None

    def _part(self, name: str) -> Any:
        if name not in self._parts:
            try:
                if self._archive.getinfo(name).file_size > MAX_PART:
                    raise self._too_large(f"over {MAX_PART // 10**6} MB of text")
                parser = etree.XMLParser(resolve_entities=False)
                self._parts[name] = etree.fromstring(self._read(name), parser)
            except (KeyError, *_DAMAGE) as error:
                raise self._damaged(error) from error
        return self._parts[name]

    def _read(self, name: str) -> bytes:
        try:
            with self._archive.open(name) as stream:
                return stream.read(self._archive.getinfo(name).file_size)
        except _DAMAGE as error:
            raise self._damaged(error) from error

    def _damaged(self, error: Exception) -> MotjusteError:
        return MotjusteError(f"{self._name} is damaged ({error}). Save it again from Word.")

    def _too_large(self, size: str) -> MotjusteError:
        return MotjusteError(f"{self._name} is too large: unpacked, it has {size}. Split it.")


def _link(name: str) -> str:
    return f"{{{_PACKAGE}/relationships}}{name}"
