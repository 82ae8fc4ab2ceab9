"""The formats that are not program code: settings, messages, templates, styles and documents."""

from sencs.analysis.language import Language
from sencs.analysis.unit import Role

_SAMPLE = r"(?:example|sample|template|dist|defaults?)"  # as in config.yml.example


def _settings(name: str, syntax: str, files: str, pattern: str = "") -> Language:
    return Language(name, files, pattern=pattern, syntax=syntax, role=Role.CONFIGURATION)


PLAIN_TEXT = Language(
    "text",
    ".txt README CHANGELOG CHANGES CONTRIBUTING HACKING INSTALL NEWS TODO UPGRADING",
    role=Role.PROSE,
)

FORMATS = (
    _settings(
        "json",
        "json",
        ".json .jsonc .json5 .webmanifest .babelrc .eslintrc .jshintrc .prettierrc .swcrc",
        rf".+\.json\.{_SAMPLE}",
    ),
    _settings("yaml", "yaml", ".yaml .yml .neon .clang-format", rf".+\.(?:ya?ml|neon)\.{_SAMPLE}"),
    _settings("toml", "ini", ".toml Pipfile", rf".+\.toml\.{_SAMPLE}"),
    _settings(
        "xml",
        "xml",
        ".xml .xsd .xsl .xslt .wsdl .plist .entitlements .config .nuspec .wxs",
        rf".+\.xml\.{_SAMPLE}",
    ),
    _settings("maven", "xml", "pom.xml"),
    _settings("msbuild", "xml", ".csproj .fsproj .vbproj .props .targets"),
    _settings("properties", "ini", ".properties"),
    _settings(
        "ini",
        "ini",
        ".ini .cfg .conf .cnf .editorconfig .coveragerc .flake8 .pylintrc .gitmodules .xcconfig"
        " .service .socket .timer .mount .desktop",
        rf".+\.(?:ini|cfg|conf|properties)\.{_SAMPLE}",
    ),
    # Of these only samples are read, unless the user asks: the others hold secrets.
    _settings(
        "dotenv", "ini", ".env", rf"\.env\.[a-z]{{4,}}|\.?env(?:\..+)?[._-]{_SAMPLE}(?:\..+)?"
    ),
    _settings(
        "config",
        "",
        "Procfile Caddyfile crontab CODEOWNERS go.mod robots.txt MANIFEST.in .htaccess"
        " .gitignore .gitattributes .dockerignore .browserslistrc .tool-versions",
        r"(?:.*[-_])?(?:requirements|constraints)[^.]*\.(?:txt|in)|(?:Procfile|Caddyfile)\.[a-z]+",
    ),
    Language("gettext", ".po .pot", syntax="gettext", role=Role.MESSAGES),
    Language("strings", ".strings", syntax="ini", role=Role.MESSAGES),
    Language("fluent", ".ftl", syntax="ini", role=Role.MESSAGES),
    Language("arb", ".arb", syntax="json", role=Role.MESSAGES),
    Language("resx", ".resx .resw", syntax="xml", role=Role.MESSAGES),
    Language("xliff", ".xlf .xliff", syntax="xml", role=Role.MESSAGES),
    Language(
        "html",
        ".html .htm .xhtml .erb .ejs .hbs .handlebars .mustache .jinja .jinja2 .j2 .njk .twig"
        " .liquid .cshtml .razor .jsp .templ .tmpl .tpl .gohtml .gotmpl .mako .eex .leex .mjml"
        " .latte .ftlh .vm",
        role=Role.TEMPLATE,
    ),
    Language("blade", "", pattern=r".+\.blade\.php", role=Role.TEMPLATE),
    Language("haml", ".haml", role=Role.TEMPLATE),
    Language("slim", ".slim", role=Role.TEMPLATE),
    Language("pug", ".pug .jade", role=Role.TEMPLATE),
    Language("xaml", ".xaml .axaml .fxml", syntax="xml", role=Role.TEMPLATE),
    Language("css", ".css .scss .sass .less .styl .pcss", syntax="css", role=Role.STYLE),
    Language("markdown", ".md .markdown .mdx", syntax="markdown", role=Role.PROSE),
    Language("restructuredtext", ".rst", syntax="restructuredtext", role=Role.PROSE),
    Language("asciidoc", ".adoc .asciidoc", syntax="asciidoc", role=Role.PROSE),
    PLAIN_TEXT,
    Language("snapshot", ".snap", role=Role.DATA),
)
