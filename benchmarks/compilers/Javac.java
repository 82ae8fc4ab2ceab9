// Prints the names that javac's parser finds in some files, as references.py reads them.
import com.sun.source.tree.*;
import com.sun.source.util.*;
import javax.tools.*;

class Javac extends TreePathScanner<Void, Void> {
  private final SourcePositions positions;

  Javac(SourcePositions positions) {
    this.positions = positions;
  }

  public static void main(String[] paths) throws Exception {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    var files = compiler.getStandardFileManager(null, null, null).getJavaFileObjects(paths);
    var task = (JavacTask) compiler.getTask(null, null, problem -> {}, null, null, files);
    for (CompilationUnitTree file : task.parse()) {
      new Javac(Trees.instance(task).getSourcePositions()).scan(file, null);
    }
  }

  @Override
  public Void visitClass(ClassTree type, Void unused) {
    if (!type.getSimpleName().isEmpty()) print(type.getSimpleName(), "definition");
    return super.visitClass(type, unused);
  }

  @Override
  public Void visitMethod(MethodTree method, Void unused) {
    var type = (ClassTree) getCurrentPath().getParentPath().getLeaf();
    boolean isConstructor = method.getReturnType() == null;
    print(isConstructor ? type.getSimpleName() : method.getName(), "definition");
    return super.visitMethod(method, unused);
  }

  @Override
  public Void visitVariable(VariableTree variable, Void unused) {
    String role = "constant";
    for (Tree outer : getCurrentPath().getParentPath()) {
      if (outer instanceof MethodTree || outer instanceof BlockTree) role = "local";
      if (outer instanceof ExpressionTree) role = "local";
    }
    boolean isFunction = variable.getInitializer() instanceof LambdaExpressionTree;
    print(variable.getName(), isFunction ? "definition" : role);
    return super.visitVariable(variable, unused);
  }

  /** Prints a name with the line on which its declaration starts. */
  private void print(CharSequence name, String role) {
    CompilationUnitTree file = getCurrentPath().getCompilationUnit();
    long start = positions.getStartPosition(file, getCurrentPath().getLeaf());
    long line = file.getLineMap().getLineNumber(start);
    System.out.printf("%s\t%d\t%s\t%s\n", file.getSourceFile().getName(), line, role, name);
  }
}
