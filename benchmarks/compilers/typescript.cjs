// Prints the names that the TypeScript compiler finds in some files, as references.py reads them.
const { readFileSync } = require("node:fs");
const ts = require("../../vscode-client/node_modules/typescript");

/** Whether an expression is a function or a class, under any brackets and casts. */
function isDefinition(value) {
  const bare = value && ts.skipOuterExpressions(value);
  return bare && (ts.isFunctionLike(bare) || ts.isClassExpression(bare));
}

function isLocal(node) {
  const isScope = (it) => ts.isFunctionLike(it) || ts.isBlock(it) || ts.isCatchClause(it);
  return ts.findAncestor(node.parent, (it) => isScope(it) || ts.isIterationStatement(it, false));
}

function roleOfBinding(node, value, isConstant) {
  if (isDefinition(value)) return "definition";
  if (isLocal(node)) return "local";
  const isImport = value && /^(await )?(require|import)\(/.test(value.getText());
  return isConstant && !isImport ? "constant" : "other";
}

function role(node) {
  if (ts.isFunctionExpression(node) || ts.isClassExpression(node)) return "other";
  if (ts.isFunctionLike(node)) return node.body ? "definition" : "other";
  if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) return "definition";
  if (ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node)) return "definition";
  if (ts.isBinaryExpression(node)) return roleOfBinding(node, node.right, false);
  const isConstant =
    ts.isVariableDeclaration(node) ||
    ts.isPropertyDeclaration(node) ||
    ts.isEnumMember(node) ||
    (ts.isPropertySignature(node) && ts.isInterfaceDeclaration(node.parent));
  return roleOfBinding(node, node.initializer, isConstant);
}

function nameOf(node) {
  if (ts.isConstructorDeclaration(node)) {
    return node.getChildren().find((it) => it.kind === ts.SyntaxKind.ConstructorKeyword);
  }
  if (ts.isAssignmentExpression(node, true)) return node.left.name ?? node.left;
  if (ts.isPropertyAccessExpression(node) || ts.isParameter(node)) return undefined;
  return node.name && !ts.isBindingPattern(node.name) ? node.name : undefined;
}

for (const path of process.argv.slice(2)) {
  const file = ts.createSourceFile(path, readFileSync(path, "utf8"), ts.ScriptTarget.Latest, true);
  const visit = (node) => {
    const name = nameOf(node);
    if (name) {
      const line = file.getLineAndCharacterOfPosition(name.getStart()).line + 1;
      console.log([path, line, role(node), name.getText().replace(/\s+/g, " ")].join("\t"));
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
}
