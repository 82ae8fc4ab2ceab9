; Definitions
(function_definition name: (_) @name body: (_) @body) @function
(function_declaration name: (_) @name) @function
(class_definition name: (_) @name body: (_)? @body) @class
(object_definition name: (_) @name body: (_)? @body) @class
(trait_definition name: (_) @name body: (_)? @body) @class
(enum_definition name: (_) @name body: (_)? @body) @class
(package_object name: (_) @name body: (_)? @body) @class
(type_definition name: (_) @name type: (_)) @class
(given_definition name: (_) @name body: (_) @body) @class
(given_definition !name return_type: (_) @name body: (_) @body) @class
(extension_definition
  parameters: (parameters
    (parameter type: [(type_identifier) @name (generic_type type: (_) @name)]))) @extension

; Function values and instances, bound to a name
(val_definition
  pattern: (identifier) @name
  value: [
    (lambda_expression (_) @body .)
    (case_block) @body
    (block . (lambda_expression) .) @body
    (indented_block . (lambda_expression (_) @body .) .)
  ]) @function
(val_definition
  pattern: (identifier) @name
  value: [
    (instance_expression (template_body) @body)
    (indented_block . (instance_expression (template_body) @body) .)
  ]) @class

; Blocks with a title: test("does x") { ... }
(template_body
  (call_expression
    function: (call_expression
      function: (identifier) @name
      arguments: (arguments . (string) @name .))
    arguments: (block) @body) @function)

; A block that is handed to a call may run later, or never.
(lambda_expression) @closure
(call_expression arguments: [(block) (case_block) (colon_argument)] @closure)
(infix_expression right: [(block) (case_block) (colon_argument)] @closure)
(arguments [(block) (case_block)] @closure)
(enumerator [(block) (indented_block) (case_block)] @closure)
(interpolation (block) @closure)
(function_definition body: (case_block) @closure)
(val_definition value: (case_block) @closure)
(indented_block (case_block) @closure)
(instance_expression (template_body) @closure)
[(comment) (block_comment)] @comment

; Constants and fields
(compilation_unit
  [(val_definition pattern: (identifier) @name) (var_definition pattern: (identifier) @name)] @constant)
(template_body
  [(val_definition pattern: (identifier) @name) (var_definition pattern: (identifier) @name)] @constant)
(val_declaration name: (_) @name) @constant
(var_declaration name: (_) @name) @constant
(class_parameter name: (_) @name) @constant
(simple_enum_case name: (_) @name) @constant
(full_enum_case name: (_) @name) @constant
(enum_case_definitions) @wrapper

; Control flow
(block (_) @statement)
(indented_block (_) @statement)
(val_definition value: [(block) (indented_block)] @then)
(var_definition value: [(block) (indented_block)] @then)
(assignment_expression right: [(block) (indented_block)] @then)
(if_expression consequence: (_) @then) @if
(if_expression alternative: (_) @else)
(for_expression body: (_) @then) @loop
(while_expression body: (_) @then) @loop
(while_expression condition: (boolean_literal "true")) @loop.forever
(while_expression condition: (parenthesized_expression (boolean_literal "true"))) @loop.forever
(do_while_expression body: (_) @then) @loop.post
(match_expression body: (_ (case_clause) @case)) @match @default
(match_expression body: (_ (case_clause "=>" (_) @statement)))
(try_expression body: (_) @then) @try
(catch_clause (_ (case_clause) @catch))
(catch_clause (_ (case_clause "=>" (_) @statement)))
(catch_clause pattern: (_) body: (_) @then) @catch
(finally_clause (_) @finally)
(return_expression) @return
(throw_expression) @throw

; Variables
[(string) (character_literal)] @text
(interpolated_string_expression interpolator: (_) @text)
(arguments (assignment_expression left: (identifier) @text))

(parameter name: (_) @def)
(binding name: (_) @def)
(lambda_expression parameters: (identifier) @def)
(val_definition pattern: [(identifier) (identifiers)] @def)
(var_definition pattern: [(identifier) (identifiers)] @def)
(assignment_expression left: (identifier) @def)
(enumerator . (identifier) @def)
(capture_pattern name: (_) @def)
(typed_pattern pattern: (identifier) @def)

; In a pattern, a name with a capital is a constant.
([
  (case_clause pattern: (identifier) @def)
  (case_class_pattern pattern: (identifier) @def)
  (tuple_pattern (identifier) @def)
  (infix_pattern (identifier) @def)
] (#match? @def "^[a-z]"))

(assignment_expression left: [(field_expression) (call_expression)] @update)
(infix_expression
  left: (_) @update
  operator: (operator_identifier) @_operator
  (#match? @_operator "^([-+*/%&|^:]+|<<|>>>?)=$"))
(block (call_expression function: (field_expression) @update))
(indented_block (call_expression function: (field_expression) @update))
