; Definitions
(function_declaration name: (_) @name body: (_) @body) @function
(function_declaration name: (_) @name !body) @prototype
(test_declaration "test" @name [(string) (identifier)] @name (block) @body) @function
(variable_declaration
  "const" . (identifier) @name
  "=" . [
    (struct_declaration)
    (enum_declaration)
    (union_declaration)
    (opaque_declaration)
    (error_set_declaration)
  ] @body) @class

(comment) @comment
((source_file (comment) @doc) (#match? @doc "^//!"))

; Constants and fields. An import, or a short name for a part of one, is defined elsewhere.
([
  (source_file (variable_declaration ["const" "var"] . (identifier) @name) @constant)
  (struct_declaration (variable_declaration ["const" "var"] . (identifier) @name) @constant)
  (enum_declaration (variable_declaration ["const" "var"] . (identifier) @name) @constant)
  (union_declaration (variable_declaration ["const" "var"] . (identifier) @name) @constant)
] (#not-match? @constant "^[^=]*= (@import\\(|[A-Za-z_]\\w*\\.[\\w.]+;)"))
(container_field name: (identifier) @name) @constant

; Control flow
(block (_) @statement)
(if_statement body: (_) @then) @if
(else_clause alternative: (_) @else)
(if_expression (_) @then . "else" . (_) @else) @if
(for_statement body: (_) @then) @loop
(while_statement body: (_) @then) @loop
(while_statement condition: (boolean "true")) @loop.forever
(switch_expression) @match @default
(switch_case "=>" (_) @then .) @case
(switch_case "=>" . "unreachable") @case
(catch_expression (block) @then) @if
(binary_expression operator: "orelse" right: (block) @then) @if
(labeled_type_expression (block) @then)
(labeled_statement (block_label) [(block) (for_statement) (while_statement)] @statement)
(labeled_statement (block_label (identifier) @label))
(break_label (identifier) @label)
(return_expression) @return
(break_expression) @break
(continue_expression) @continue
(expression_statement "unreachable") @throw

; What is deferred runs on the way out, not where it is written.
(defer_statement (_) @closure)
(errdefer_statement (_) @closure)

; Variables. The grammar reads most assignments as declarations.
[(string_content) (multiline_string) (character)] @text

(parameter name: (_) @def)
(payload) @def
(variable_declaration ["const" "var"] . (identifier) @def)
((variable_declaration . (identifier) @def . "=") (#not-eq? @def "_"))
(assignment_expression left: (identifier) @def operator: "=")

(variable_declaration . (_) @update)
(assignment_expression left: [(identifier) (field_expression object: (_)) (index_expression)] @update)
(expression_statement (call_expression function: (field_expression) @update))
(expression_statement (try_expression (call_expression function: (field_expression) @update)))
