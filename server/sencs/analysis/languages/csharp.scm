; Definitions
(method_declaration name: (_) @name body: (_)? @body) @function
(constructor_declaration name: (_) @name body: (_)? @body) @function
(destructor_declaration "~" @name name: (_) @name body: (_)? @body) @function
(local_function_statement name: (_) @name body: (_)? @body) @function
(operator_declaration "operator" @name operator: _ @name body: (_)? @body) @function
(conversion_operator_declaration "operator" @name type: (_) @name body: (_)? @body) @function
(class_declaration name: (_) @name body: (_)? @body) @class
(struct_declaration name: (_) @name body: (_)? @body) @class
(interface_declaration name: (_) @name body: (_)? @body) @class
(record_declaration name: (_) @name body: (_)? @body) @class
(enum_declaration name: (_) @name body: (_)? @body) @class
(delegate_declaration name: (_) @name) @class

; A property with code is its getter, and holds its other accessors.
(property_declaration name: (_) @name value: (arrow_expression_clause) @body) @function
(property_declaration
  name: (_) @name
  accessors: (accessor_list (accessor_declaration body: (_)))) @function
(indexer_declaration "this" @name value: (_)? @body) @function
(event_declaration name: (_) @name) @function
(accessor_declaration name: "get" body: (_) @body)
(accessor_declaration name: ["set" "init" "add" "remove"] @name body: (_) @body) @function

; Function values, bound to a name
(variable_declarator
  name: (_) @name
  [(lambda_expression body: (_) @body) (anonymous_method_expression (block) @body)]) @function

[(field_declaration) (local_declaration_statement)] @wrapper
[(lambda_expression) (anonymous_method_expression)] @closure
[(comment) (documentation_comment)] @comment

; Constants and fields
(field_declaration (variable_declaration (variable_declarator name: (_) @name))) @constant
(field_declaration (variable_declaration "," (variable_declarator) @constant))
(event_field_declaration (variable_declaration type: (_) . (variable_declarator name: (_) @name))) @constant
(property_declaration name: (_) @name) @constant
(enum_member_declaration name: (_) @name) @constant
(record_declaration (parameter_list (parameter name: (_) @name) @constant))

; Control flow
(block (statement) @statement)
(arrow_expression_clause (_) @statement)
(if_statement consequence: (_) @then) @if
(if_statement alternative: (_) @else)
(for_statement body: (_) @then) @loop
(for_statement !condition) @loop.forever
(foreach_statement body: (_) @then) @loop
(while_statement body: (_) @then) @loop
(while_statement condition: (boolean_literal "true")) @loop.forever
(do_statement body: (_) @then) @loop.post
(switch_statement) @switch
(switch_section) @case.through
(switch_section (statement) @statement)
(switch_section "default" @default)
(switch_expression) @match @default
(switch_expression_arm (_) @then .) @case
(try_statement body: (_) @then) @try
(catch_clause body: (_) @then) @catch
(finally_clause (block) @finally)
(using_statement body: (_) @then) @with
(lock_statement (_) @then .) @with
(fixed_statement (_) @then .) @with
(checked_statement (block) @then) @with
(unsafe_statement (block) @then) @with
(labeled_statement (identifier) @label (_) @statement)
[(return_statement) (yield_statement "break")] @return
[(throw_statement) (throw_expression)] @throw
(break_statement) @break
(continue_statement) @continue
(goto_statement "goto" . (identifier) @label) @goto

; Variables
[
  (string_literal)
  (verbatim_string_literal)
  (raw_string_literal)
  (character_literal)
  (string_content)
] @text
(argument name: (_) @text)
(initializer_expression (assignment_expression left: (identifier) @text))

(parameter name: (_) @def)
(parameter_list name: (_) @def)
(implicit_parameter) @def
(variable_declarator name: (_) @def)
(assignment_expression left: (identifier) @def operator: "=")
(assignment_expression left: (tuple_expression (argument (identifier) @def)))
(foreach_statement left: (identifier) @def)
(catch_declaration name: (_) @def)
(declaration_expression name: (_) @def)
(declaration_pattern name: (_) @def)
(recursive_pattern name: (_) @def)
(list_pattern name: (_) @def)
(parenthesized_variable_designation) @def
(argument "out" (identifier) @def)

(assignment_expression left: [(member_access_expression) (element_access_expression)] @update)
(assignment_expression
  left: (identifier) @update
  operator: ["+=" "-=" "*=" "/=" "%=" "&=" "|=" "^=" "<<=" ">>=" ">>>=" "??="])
(postfix_unary_expression ["++" "--"]) @update
(prefix_unary_expression ["++" "--"]) @update
(argument "ref" (identifier) @update)
(expression_statement (conditional_access_expression) @update)
(expression_statement (invocation_expression function: (member_access_expression) @update))
(expression_statement
  (await_expression (invocation_expression function: (member_access_expression) @update)))
