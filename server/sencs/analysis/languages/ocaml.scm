; What an implementation adds to ocaml_interface.scm.

; Definitions
(let_binding pattern: [(value_name) (parenthesized_operator)] @name . (parameter) body: (_) @body) @function
(let_binding
  pattern: [(value_name) (parenthesized_operator)] @name
  . (_type)?
  . body: [(function_expression) @body (fun_expression body: (_) @body)]) @function
(method_definition (method_name) @name body: (_)? @body) @function

; Tests with a title: let%test "does x" = ...
(value_definition (attribute_id) @name (let_binding pattern: (string) @name body: (_) @body)) @function

; The words before a binding are its siblings.
(value_definition ["let" "rec" "and" "%" (attribute_id) (attribute)] @decorator)
(parenthesized_expression [(fun_expression) (function_expression)] @closure)
(field_expression [(fun_expression) (function_expression)] @closure)

; Constants and fields
(compilation_unit (value_definition (let_binding pattern: (value_name) @name) @constant))
(structure (value_definition (let_binding pattern: (value_name) @name) @constant))
(instance_variable_definition (instance_variable_name) @name) @constant

; Control flow
(let_binding body: [(let_expression) (sequence_expression)] @then)
(fun_expression body: [(let_expression) (sequence_expression)] @then)
(infix_expression right: (let_expression) @then)
(parenthesized_expression expression: [(let_expression) (sequence_expression)]) @then
(let_expression (_) @statement)
(sequence_expression (_) @statement)
(parenthesized_expression "begin" expression: (_) @statement) @then
(if_expression) @if
(then_clause expression: (_) @then)
(else_clause expression: (_) @else)
[(for_expression) (while_expression)] @loop
(while_expression condition: (boolean "true")) @loop.forever
(do_clause (_) @then)
[(match_expression) (function_expression)] @match @default
(match_expression (match_case) @case)
(function_expression (match_case) @case)
(try_expression expression: (_) @then) @try
(try_expression (match_case) @catch)
(match_case body: (_) @then)
; In `read () >>= fun line -> ...` the function is the rest of the work.
(infix_expression right: (fun_expression body: (_) @then)) @with
((application_expression function: (value_path . (value_name) @_name)) @throw
  (#any-of? @_name "raise" "raise_notrace" "failwith" "invalid_arg"))

; Variables
[(string_content) (quoted_string_content) (character)] @text
(labeled_argument (label_name) @text ":")
(field_expression (field_path) @text "=")

(value_pattern) @def
(let_binding pattern: (value_name) @def)
(tuple_pattern (value_name) @def)

(set_expression . (_) @update)
(infix_expression left: (_) @update operator: (assign_operator))
((application_expression function: (value_path . (value_name) @_name) argument: (_) @update)
  (#any-of? @_name "incr" "decr"))
