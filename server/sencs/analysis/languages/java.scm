; Definitions
(method_declaration name: (_) @name body: (_)? @body) @function
(constructor_declaration name: (_) @name body: (_) @body) @function
(compact_constructor_declaration name: (_) @name body: (_) @body) @function
(annotation_type_element_declaration name: (_) @name) @function
(class_declaration name: (_) @name body: (_) @body) @class
(interface_declaration name: (_) @name body: (_) @body) @class
(enum_declaration name: (_) @name body: (_) @body) @class
(record_declaration name: (_) @name body: (_) @body) @class
(annotation_type_declaration name: (_) @name body: (_) @body) @class

; Lambdas and anonymous classes, bound to a name
(variable_declarator name: (_) @name value: (lambda_expression body: (_) @body)) @function
(field_declaration
  declarator: (variable_declarator
    name: (_) @name
    value: (object_creation_expression (class_body) @body))) @class

[(field_declaration) (constant_declaration) (local_variable_declaration)] @wrapper
(lambda_expression) @closure
(object_creation_expression (class_body) @closure)
[(line_comment) (block_comment)] @comment

; Constants and fields
(field_declaration declarator: (variable_declarator name: (_) @name)) @constant
(field_declaration "," declarator: (_) @constant)
(constant_declaration declarator: (variable_declarator name: (_) @name)) @constant
(constant_declaration "," declarator: (_) @constant)
(enum_constant name: (_) @name body: (_)? @body) @constant
(record_declaration parameters: (formal_parameters (formal_parameter name: (_) @name) @constant))

; Control flow
(block (_) @statement)
(constructor_body (_) @statement)
(if_statement consequence: (_) @then) @if
(if_statement alternative: (_) @else)
(for_statement body: (_) @then) @loop
(for_statement !condition) @loop.forever
(enhanced_for_statement body: (_) @then) @loop
(while_statement body: (_) @then) @loop
(while_statement condition: (parenthesized_expression (true))) @loop.forever
(do_statement body: (_) @then) @loop.post
(switch_expression) @switch
(switch_block_statement_group) @case.through
(switch_block_statement_group ":" (_) @statement)
(switch_rule (_) @then .) @case
(switch_label "default") @default
(try_statement body: (_) @then) @try
(try_with_resources_statement body: (_) @then) @try
(catch_clause body: (_) @then) @catch
(finally_clause (block) @finally)
(synchronized_statement body: (_) @then) @with
(labeled_statement (identifier) @label (_) @statement)
(return_statement) @return
(throw_statement) @throw
(yield_statement) @break
(break_statement (identifier)? @label) @break
(continue_statement (identifier)? @label) @continue

; A switch that gives a value covers every case.
(variable_declarator value: (switch_expression) @default)
(assignment_expression right: (switch_expression) @default)
(return_statement (switch_expression) @default)

; Variables
[(string_literal) (character_literal)] @text
(method_invocation !object name: (_) @text)
(method_reference "::" (identifier) @text)

(formal_parameter name: (_) @def)
(catch_formal_parameter name: (_) @def)
(lambda_expression parameters: [(identifier) (inferred_parameters)] @def)
(variable_declarator name: (_) @def)
(assignment_expression left: (identifier) @def operator: "=")
(enhanced_for_statement name: (_) @def)
(resource name: (_) @def)
(instanceof_expression name: (_) @def)
(type_pattern (identifier) @def)
(record_pattern_component (identifier) @def)

(assignment_expression left: [(field_access) (array_access)] @update)
(assignment_expression
  left: (identifier) @update
  operator: ["+=" "-=" "*=" "/=" "%=" "&=" "|=" "^=" "<<=" ">>=" ">>>="])
(update_expression (_) @update)
(expression_statement (method_invocation object: (_) @update))
