; Definitions. A `param` block is part of the signature.
(function_statement (function_name) @name) @function
(function_statement (script_block (script_block_body) @body))
(class_method_definition (simple_name) @name) @function
(class_method_definition (script_block) @body)
(class_statement . (simple_name) @name) @class
(class_statement "{" @body)
(enum_statement (simple_name) @name "{" @body) @class

; Blocks with a title: It 'does x' { ... }
(command
  command_name: (command_name) @name
  command_elements: (command_elements
    . (command_argument_sep)
    . (array_literal_expression (unary_expression (string_literal) @name))
    (array_literal_expression (unary_expression (script_block_expression (script_block) @body))) .)) @function

(script_block_expression) @closure
(comment) @comment
((function_statement (comment) @doc) (#match? @doc "^<#"))

; Constants and fields
(class_property_definition (variable) @name) @constant
(enum_member (simple_name) @name) @constant
(program
  (statement_list
    (pipeline (assignment_expression (left_assignment_expression) @name (assignement_operator "="))) @constant)
  (#match? @name "^\\$[\\w:]+$"))

; Control flow
(statement_list (_) @statement)
(named_block (statement_block) @then) @statement @with
(if_statement (statement_block) @then) @if
(elseif_clause (statement_block) @then) @elif
(else_clause (statement_block) @else)
(foreach_statement (statement_block) @then) @loop
(for_statement (statement_block) @then) @loop
(for_statement !for_condition) @loop.forever
(while_statement (statement_block) @then) @loop
((while_statement condition: (_) @_test) @loop.forever (#match? @_test "^\\$[Tt]rue$"))
(do_statement (statement_block) @then) @loop.post
(switch_statement) @switch
(switch_clause (statement_block) @then) @case
((switch_clause_condition) @default (#match? @default "^[Dd]efault$"))
(try_statement (statement_block) @then) @try
(catch_clause (statement_block) @then) @catch
(finally_clause (statement_block) @finally)
[(label) (label_expression)] @label
(flow_control_statement ["return" "exit"]) @return
(flow_control_statement "throw") @throw
(flow_control_statement "break") @break
(flow_control_statement "continue") @continue
; Statements inside an expression stay in its text.
[(sub_expression) (array_expression) (hash_literal_expression)] @closure

; Variables
[(expandable_string_literal) (expandable_here_string_literal)] @_string
(expandable_string_literal [(variable) (sub_expression)] @_interpolated)
(expandable_here_string_literal [(variable) (sub_expression)] @_interpolated)
[
  (command_name)
  (command_parameter)
  (generic_token)
  (key_expression)
  (type_spec)
  (verbatim_here_string_characters)
  (verbatim_string_characters)
] @text

(script_parameter (variable) @def)
(class_method_parameter (variable) @def)
(foreach_statement (variable) @def)
(assignment_expression
  (left_assignment_expression) @def
  (assignement_operator "=")
  (#match? @def "^(\\[.*\\] *)?\\$[$\\w:, ]+$"))

(left_assignment_expression) @update
[(post_increment_expression) (post_decrement_expression)] @update
((statement_list (pipeline) @update) (#match? @update "^\\$[\\w.]+\\.\\w+\\("))
