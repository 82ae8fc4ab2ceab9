"""The formats that are not program code: data, templates, styles and documents."""

from sencs.analysis.language import Language

FORMATS = (
    Language("css", ".css .scss .sass .less .styl"),
    Language(
        "html", ".html .htm .erb .ejs .hbs .jinja .j2 .twig .liquid .cshtml .razor .jsp .templ"
    ),
    Language("maven", "pom.xml"),
    Language("msbuild", ".csproj .fsproj .vbproj .props .targets"),
    Language("markdown", ".md .markdown .mdx", headings=True, prose=True),
    Language("yaml", ".yaml .yml", prose=True),
    Language("toml", ".toml", prose=True),
)
