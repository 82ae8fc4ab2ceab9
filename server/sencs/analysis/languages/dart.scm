; dart.py joins each @_signature to its @_function_body, and each @_catch_header to its block.

; Definitions
(method_signature) @_signature
(program [(function_signature) (getter_signature) (setter_signature)] @_signature)
(lambda_expression parameters: (_) @_signature)
(function_body) @_function_body
(declaration
  [
    (function_signature)
    (getter_signature)
    (setter_signature)
    (operator_signature)
    (constructor_signature)
    (constant_constructor_signature)
    (factory_constructor_signature)
    (redirecting_factory_constructor_signature)
  ]) @function
(function_signature name: (_) @name)
(getter_signature name: (_) @name)
(setter_signature name: (_) @name)
(operator_signature "operator" @name . _ @name)
(constructor_signature (identifier) @name . (formal_parameter_list))
(constant_constructor_signature (identifier) @name . (formal_parameter_list))
(factory_constructor_signature (identifier) @name . (formal_parameter_list))
(redirecting_factory_constructor_signature (identifier) @name . (formal_parameter_list))
(class_definition name: (_) @name body: (_) @body) @class
(class_definition (mixin_application_class . (identifier) @name)) @class
(mixin_declaration (identifier) @name (class_body) @body) @class
(enum_declaration name: (_) @name body: (_) @body) @class
(extension_type_declaration name: (_) @name body: (_) @body) @class
(extension_declaration class: (type_identifier) @name body: (_) @body) @extension
(type_alias (type_identifier) @name . [(type_parameters) (formal_parameter_list) "="]) @class
(static_final_declaration . (identifier) @name . (function_expression body: (_) @body)) @function

; Callbacks with a title: test('does x', () { ... })
(expression_statement
  . (identifier) @name
  . (selector
    (argument_part
      (arguments
        . (argument . (string_literal) @name .)
        . (argument (function_expression body: (_) @body)))))) @function

(annotation) @decorator
(program
  [
    (const_builtin)
    (final_builtin)
    (inferred_type)
    (type_identifier)
    (type_arguments)
    (function_type)
    (nullable_type)
    "late"
  ] @decorator)
(function_expression) @closure
[(comment) (documentation_comment)] @comment

; Constants and fields
(declaration [(static_final_declaration_list) (initialized_identifier_list)]) @constant
(program (static_final_declaration_list (_) @constant))
(program (initialized_identifier_list (_) @constant))
(static_final_declaration_list "," . (_) @constant)
(initialized_identifier_list "," . (_) @constant)
(static_final_declaration . (identifier) @name)
(initialized_identifier_list (initialized_identifier . (identifier) @name))
(enum_constant name: (_) @name) @constant

; Control flow
(block (_) @statement)
(if_statement consequence: (_) @then) @if
(if_statement alternative: (_) @else)
(for_statement body: (_) @then) @loop
((for_statement) @loop.forever (#match? @loop.forever "^for ?\\([^;(]*; ?;"))
(while_statement body: (_) @then) @loop
((while_statement condition: (_) @_test) @loop.forever (#eq? @_test "(true)"))
(do_statement body: (_) @then) @loop.post
(switch_statement) @switch
(switch_statement_case) @case
((switch_statement_case) @case.through (#match? @case.through ":$"))
(switch_statement_case ":" (_) @statement)
(switch_statement_default) @case @default
(switch_statement_default (_) @statement)
(switch_expression) @match @default
(switch_expression_case) @case
(try_statement body: (_) @then) @try
(try_statement "on" @_catch_header)
(try_statement (block) . (catch_clause) @_catch_header)
(try_statement body: (_) (block) @_catch_block @then)
(finally_clause (block) @finally)
(labeled_statement . (identifier) @label (_) @statement .)
(break_statement (identifier) @label)
(continue_statement (identifier) @label)
(return_statement) @return
(break_statement) @break
(continue_statement) @continue
[(throw_expression) (rethrow_expression)] @throw

; Variables
(string_literal) @_string
(template_substitution) @_interpolated
(label) @text

(formal_parameter (identifier) @def)
(catch_parameters) @def
(initialized_variable_definition name: (_) @def)
(initialized_identifier . (identifier) @def)
(for_loop_parts name: (_) @def)
(variable_pattern (identifier) @def)
(pattern_variable_declaration (_ (constant_pattern (identifier) @def)))
(assignment_expression left: (_ . (identifier) @def .) operator: "=")

(assignable_expression . [(identifier) (this)] @update)
(expression_statement . [(identifier) (this)] @update . (selector (unconditional_assignable_selector)))
