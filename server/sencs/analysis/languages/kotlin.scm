; Definitions
(function_declaration name: (_) @name (function_body)? @body) @function
(function_declaration
  [(user_type (identifier) @owner) (nullable_type (user_type (identifier) @owner))]
  name: (_))
(secondary_constructor "constructor" @name (block)? @body) @function
(anonymous_initializer "init" @name (block) @body) @function
(class_declaration name: (_) @name [(class_body) (enum_class_body)]? @body) @class
(object_declaration name: (_) @name (class_body)? @body) @class
(type_alias type: (_) @name) @class

; A property with code is its getter, and holds its setter.
(property_declaration
  (variable_declaration (identifier) @name)
  [(getter (function_body) @body) (setter (function_body))]) @function
(setter "set" @name (function_body) @body) @function

; Function values and objects, bound to a name
(property_declaration
  (variable_declaration (identifier) @name)
  [(lambda_literal) @body (anonymous_function (function_body) @body)]) @function
(property_declaration
  (variable_declaration (identifier) @name)
  (object_literal (class_body) @body)) @class

[(lambda_literal) (anonymous_function) (object_literal)] @closure
[(line_comment) (block_comment)] @comment

; Constants and fields
(property_declaration (variable_declaration (identifier) @name)) @constant
(class_parameter ["val" "var"] . (identifier) @name) @constant
(enum_entry (identifier) @name (class_body)? @body) @constant

; Control flow
(block (_) @statement)
(function_body (_) @statement)
(lambda_literal (statement) @statement)
(if_expression condition: (_) . (_) @then) @if
(if_expression ")" (_) @then "else")
(if_expression "else" (_) @else)
(for_statement ")" (_) @then) @loop
(while_statement ")" (_) @then) @loop
(while_statement condition: (identifier) @_test (#eq? @_test "true")) @loop.forever
(do_while_statement (_) @then "while") @loop.post
(when_expression) @match
(when_entry (_) @then .) @case
(when_entry "else" @default)
(try_expression (block) @then) @try
(catch_block (block) @then) @catch
(finally_block (block) @finally)
(for_statement (label) @label)
(while_statement (label) @label)
(do_while_statement (label) @label)
(return_expression) @return
(throw_expression) @throw

; A `when` that gives a value covers every case.
(property_declaration (when_expression) @default)
(assignment right: (when_expression) @default)
(return_expression (when_expression) @default)
(function_body (when_expression) @default)

; The grammar reads `break` and `continue` as names.
([
  (block (identifier) @break)
  (if_expression (identifier) @break)
  (when_entry (identifier) @break)
  (binary_expression operator: "?:" right: (identifier) @break)
] (#eq? @break "break"))
([
  (block (identifier) @continue)
  (if_expression (identifier) @continue)
  (when_entry (identifier) @continue)
  (binary_expression operator: "?:" right: (identifier) @continue)
] (#eq? @continue "continue"))
(labeled_expression (label) @_jump (identifier) @label (#eq? @_jump "break@")) @break
(labeled_expression (label) @_jump (identifier) @label (#eq? @_jump "continue@")) @continue

; Variables
(character_literal) @text
(value_argument (identifier) @text "=")

; The grammar reads "$name" as text, so the piece after a `$` is left to be read.
(string_literal . (string_content) @text)
(string_literal (_) @_before . (string_content) @text (#not-eq? @_before "$"))
(multiline_string_literal (string_content) @text)

(parameter (identifier) @def)
(variable_declaration (identifier) @def)
(catch_block (identifier) @def)
(setter (identifier) @def)
(assignment left: (identifier) @def operator: "=")

(assignment left: [(navigation_expression) (index_expression)] @update)
(assignment left: (identifier) @update operator: ["+=" "-=" "*=" "/=" "%="])
(unary_expression operator: ["++" "--"]) @update
(block (call_expression . (navigation_expression) @update))
(lambda_literal (call_expression . (navigation_expression) @update))
(if_expression ")" (call_expression . (navigation_expression) @update))
(for_statement ")" (call_expression . (navigation_expression) @update))
(when_entry "->" (call_expression . (navigation_expression) @update))
