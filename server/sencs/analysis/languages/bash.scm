; Definitions
(function_definition name: (_) @name body: (_) @body) @function
(comment) @comment

; Constants and fields
(program (variable_assignment name: (variable_name) @name "=") @constant)
(if_statement (variable_assignment name: (variable_name) @name "=") @constant)
(elif_clause (variable_assignment name: (variable_name) @name "=") @constant)
(else_clause (variable_assignment name: (variable_name) @name "=") @constant)
(case_item (variable_assignment name: (variable_name) @name "=") @constant)
(declaration_command (variable_assignment name: (variable_name) @name "=") @constant) @wrapper

; Control flow
(compound_statement "{" (_) @statement)
(function_definition body: (subshell (_) @statement))
(do_group (_) @statement)
(if_statement) @if
(if_statement "then" (_) @statement)
(elif_clause) @elif
(elif_clause "then" (_) @statement)
(else_clause (_) @statement) @else
(list (compound_statement "{") @then .) @if
(do_group) @then
[(for_statement) (c_style_for_statement) (while_statement)] @loop
((while_statement "while" . (command) @_test) @loop.forever (#any-of? @_test "true" ":"))
(case_statement) @match
(case_item) @case
(case_item ")" (_) @statement)
(case_item fallthrough: _) @case.through
((case_item value: (_) @default) (#eq? @default "*"))
((command name: (_) @_name) @return (#any-of? @_name "return" "exit"))
((command name: (_) @_name (number)? @label) @break (#eq? @_name "break"))
((command name: (_) @_name (number)? @label) @continue (#eq? @_name "continue"))

; Variables
[(string_content) (raw_string) (heredoc_content)] @text
(command_name (word) @text)
(command name: (_) @_name argument: (word) @text (#not-match? @_name "^(read|mapfile)"))

(variable_assignment name: (variable_name) @def "=")
(declaration_command (variable_name) @def)
(for_statement variable: (_) @def)
(command
  name: (_) @_name
  argument: (word) @def
  (#any-of? @_name "read" "mapfile" "readarray")
  (#not-match? @def "^-"))

(variable_assignment name: (_) @update)
(postfix_expression . (_) @update)
