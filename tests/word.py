"""Small Word files, and reading one with a reviewer's changes accepted or rejected."""

import zipfile

from lxml import etree

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
KINDS = "application/vnd.openxmlformats-"
TYPES = f"""<Types xmlns="{PACKAGE}/content-types">
<Default Extension="rels" ContentType="{KINDS}package.relationships+xml"/>
<Override PartName="/word/document.xml"
 ContentType="{KINDS}officedocument.wordprocessingml.document.main+xml"/></Types>"""
LINKS = f"""<Relationships xmlns="{PACKAGE}/relationships"><Relationship Id="a"
 Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"
 Target="word/document.xml"/></Relationships>"""


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def write_docx(path, *paragraphs):
    body = "".join(f"<w:p>{paragraph}</w:p>" for paragraph in paragraphs)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", TYPES)
        archive.writestr("_rels/.rels", LINKS)
        document = f'<w:document xmlns:w="{W}"><w:body>{body}</w:body></w:document>'
        archive.writestr("word/document.xml", document)
    return path


def part(path, name="document"):
    with zipfile.ZipFile(path) as archive:
        (found,) = (
            n
            for n in archive.namelist()
            if f"/{name}" in n and n.endswith(".xml") and "Ex" not in n
        )
        return etree.fromstring(archive.read(found))


def is_ours(element):
    return element.get(f"{{{W}}}author") == "motjuste"


def characters(path):
    """With our changes rejected: each character or other content, its look, and all around it."""
    found = []
    for element in part(path).iter(f"{{{W}}}r"):
        outers = list(element.iterancestors())
        if not any(is_ours(outer) and outer.tag.endswith("ins") for outer in outers):
            around = [(x.tag, x.get(f"{{{W}}}author")) for x in outers if not is_ours(x)]
            look = [(x.tag, dict(x.attrib)) for x in element.findall("{*}rPr/*")]
            for child in element:
                name = etree.QName(child).localname
                if name in ("t", "delText"):
                    found += [(character, look, around) for character in child.text or ""]
                elif name not in ("rPr", "commentReference"):
                    found.append((name, look, around))
    return found
