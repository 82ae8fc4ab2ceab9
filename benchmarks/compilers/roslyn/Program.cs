// Prints the names that the C# compiler finds in some files, as references.py reads them.
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

foreach (var path in args)
{
    // Without the directives, the compiler reads every branch of an #if.
    var text = Regex.Replace(File.ReadAllText(path), @"(?m)^[ \t]*#(if|elif|else|endif)\b.*", "");
    foreach (var node in CSharpSyntaxTree.ParseText(text).GetRoot().DescendantNodes())
    {
        if (Describe(node) is var (token, role))
        {
            var line = token.GetLocation().GetLineSpan().StartLinePosition.Line + 1;
            Console.Write($"{path}\t{line}\t{role}\t{token.Text}\n");
        }
    }
}

static (SyntaxToken, string)? Describe(SyntaxNode node) => node switch
{
    BaseTypeDeclarationSyntax it => (it.Identifier, "definition"),
    DelegateDeclarationSyntax it => (it.Identifier, "definition"),
    MethodDeclarationSyntax it => (it.Identifier, "definition"),
    ConstructorDeclarationSyntax it => (it.Identifier, "definition"),
    LocalFunctionStatementSyntax it => (it.Identifier, "definition"),
    IndexerDeclarationSyntax it => (it.ThisKeyword, "definition"),
    EventDeclarationSyntax it => (it.Identifier, "definition"),
    AccessorDeclarationSyntax it => (it.Keyword, "other"),
    PropertyDeclarationSyntax it => (it.Identifier, HasCode(it) ? "definition" : "constant"),
    EnumMemberDeclarationSyntax it => (it.Identifier, "constant"),
    ParameterSyntax { Parent.Parent: RecordDeclarationSyntax } it => (it.Identifier, "constant"),
    VariableDeclaratorSyntax { Initializer.Value: AnonymousFunctionExpressionSyntax } it => (it.Identifier, "definition"),
    VariableDeclaratorSyntax { Parent.Parent: BaseFieldDeclarationSyntax } it => (it.Identifier, "constant"),
    _ => null,
};

static bool HasCode(PropertyDeclarationSyntax property) =>
    property.ExpressionBody != null
    || property.AccessorList.Accessors.Any(it => it.Body != null || it.ExpressionBody != null);
