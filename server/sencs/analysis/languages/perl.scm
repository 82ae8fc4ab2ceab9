; perl.py completes the captures for packages, POD, handlers and strings.

; Definitions
(subroutine_declaration_statement name: (_) @name body: (_) @body) @function
(method_declaration_statement name: (_) @name body: (_) @body) @function
(expression_statement
  (assignment_expression
    left: [(glob (varname) @name) (variable_declaration variable: (_ (varname) @name))]
    right: (anonymous_subroutine_expression body: (_) @body))) @function
(class_statement name: (_) @name (block) @body) @class
(package_statement name: (_) @name (block) @body) @namespace
(block_statement . (package_statement name: (_) @name .)) @namespace
(source_file (package_statement name: (_) @name) @_package (#not-match? @_package "\\}$"))
(source_file (class_statement name: (_) @name) @_package (#not-match? @_package "\\}$"))

; Callbacks with a title: subtest 'does x' => sub { ... }, has name => sub { ... }
(expression_statement
  (ambiguous_function_call_expression
    function: (_) @name
    arguments: (list_expression
      . [(string_literal) (interpolated_string_literal) (autoquoted_bareword)] @name
      . (anonymous_subroutine_expression body: (_) @body)))) @function

; A block inside an expression stays in its text.
(anonymous_subroutine_expression) @closure
(map_grep_expression callback: (block) @closure)
(sort_expression callback: (block) @closure)
(varname (block) @closure)
(indirect_object (block) @closure)
(comment) @comment
(pod) @_pod

; Constants and fields
(use_statement
  module: (_) @_module
  (list_expression . (autoquoted_bareword) @name)
  (#eq? @_module "constant")) @constant
(use_statement
  module: (_) @_module
  (anonymous_hash_expression (list_expression (autoquoted_bareword) @name @constant))
  (#eq? @_module "constant"))
(source_file
  (expression_statement
    (assignment_expression left: (variable_declaration variable: (_ (varname) @name)))) @constant)
(expression_statement
  (assignment_expression left: (variable_declaration "field" variable: (_ (varname) @name)))) @constant
(expression_statement (variable_declaration "field" variable: (_ (varname) @name))) @constant

; Control flow
(block (_) @statement)
(block_statement (_) @statement)
(conditional_statement block: (_) @then) @if
(elsif block: (_) @then) @else @if
(else block: (_) @else)
(postfix_conditional_expression . (_) @then) @if
(for_statement block: (_) @then) @loop
(cstyle_for_statement block: (_) @then) @loop
(loop_statement block: (_) @then) @loop
((loop_statement "while" condition: (number) @_test) @loop.forever (#eq? @_test "1"))
(postfix_for_expression . (_) @then) @loop
(postfix_loop_expression . (_) @then) @loop
(postfix_loop_expression . (do_expression)) @loop.post
(try_statement try_block: (_) @then) @try
(try_statement catch_block: (_) @_catch_block @then)
(try_statement "catch" @_catch_header)
(try_statement finally_block: (_) @finally)
(eval_expression (block) @then) @with
(do_expression) @then
(lowprec_logical_expression right: (do_expression)) @if
(statement_label label: (_) @label statement: (_) @statement)
(label) @label
(return_expression) @return
(loopex_expression "last") @break
(loopex_expression ["next" "redo"]) @continue
(goto_expression) @goto
((ambiguous_function_call_expression function: (_) @_name) @throw (#any-of? @_name "die" "croak" "confess"))
((function_call_expression function: (_) @_name) @throw (#any-of? @_name "die" "croak" "confess"))

; Variables. `@rows` is also read as `$rows[0]`, so both of its spellings are defined.
[(string_content) (heredoc_content) (regexp_content)] @_string
(string_content (_) @_interpolated)
(heredoc_content (_) @_interpolated)
(regexp_content (_) @_interpolated)
[(autoquoted_bareword) (function)] @text

(variable_declaration [(scalar) (array) (hash)] @def)
(variable_declaration (array (varname) @def))
(signature (_ . [(scalar) (array) (hash)] @def))
(for_statement variable: (_) @def)
(try_statement catch_expr: (_) @def)
(assignment_expression left: [(scalar) (array) (hash)] @def operator: "=")

(assignment_expression left: [(scalar) (hash_element_expression) (array_element_expression)] @update)
(postinc_expression operand: (_) @update)
(preinc_expression operand: (_) @update)
(expression_statement (method_call_expression invocant: (_) @update))
((ambiguous_function_call_expression function: (_) @_name arguments: (list_expression . (array) @update))
  (#any-of? @_name "push" "unshift"))
