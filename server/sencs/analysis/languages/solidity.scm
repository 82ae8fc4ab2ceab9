; Definitions
(function_definition name: (_) @name) @function
(modifier_definition name: (_) @name) @function
(constructor_definition "constructor" @name) @function
(fallback_receive_definition ["fallback" "receive" "function"] @name) @function
(function_body) @body
(contract_declaration name: (_) @name body: (_) @body) @class
(interface_declaration name: (_) @name body: (_) @body) @class
(library_declaration name: (_) @name body: (_) @body) @class
(struct_declaration name: (_) @name body: (_) @body) @class
(enum_declaration name: (_) @name body: (_) @body) @class
(user_defined_type_definition name: (_) @name) @class
(event_definition name: (_) @name) @class
(error_declaration name: (_) @name) @class

(comment) @comment

; Constants and fields
(constant_variable_declaration name: (_) @name) @constant
(state_variable_declaration name: (_) @name) @constant
(struct_member name: (_) @name) @constant
(enum_value) @name @constant

; Control flow
(function_body (statement) @statement)
(block_statement (statement) @statement)
(if_statement body: (_) @then) @if
(if_statement "else" (statement) @else)
(for_statement body: (_) @then) @loop
(for_statement condition: ";") @loop.forever
(while_statement body: (_) @then) @loop
(while_statement condition: (expression (boolean_literal (true)))) @loop.forever
(do_while_statement body: (_) @then) @loop.post
(try_statement body: (_) @then) @try
(catch_clause body: (_) @then) @catch
(return_statement) @return
(break_statement) @break
(continue_statement) @continue
(revert_statement) @throw

; Inline assembly. Its loops and switches stay single statements.
(assembly_statement "{" (_) @statement) @with
(assembly_statement (yul_if_statement (yul_block (_) @statement)) @if)
(yul_variable_declaration left: (yul_identifier) @def)
(yul_assignment . (yul_path) @def)

; Variables
(string) @text
(call_struct_argument name: (_) @text)
(struct_field_assignment name: (_) @text)

(parameter name: (_) @def)
(variable_declaration name: (_) @def)
(assignment_expression left: (expression (identifier) @def))
(assignment_expression left: (expression (tuple_expression (expression (identifier) @def))))

(assignment_expression left: (_) @update)
(augmented_assignment_expression left: (_) @update)
(update_expression argument: (_) @update)
(expression_statement (expression (call_expression function: (expression (member_expression) @update))))
