; Definitions
(function_definition name: (_) @name body: (_) @body) @function
(class_definition name: (_) @name body: (_) @body) @class
(assignment left: (identifier) @name right: (lambda body: (_) @body)) @function
(type_alias_statement left: (type [(identifier) @name (generic_type (identifier) @name)])) @class
(decorated_definition) @wrapper
(lambda) @closure

(comment) @comment
(module . (comment)* . (expression_statement . (string) .) @doc)
(function_definition body: (block . (expression_statement . (string) .) @doc))
(class_definition body: (block . (expression_statement . (string) .) @doc))

; Constants and fields
(expression_statement (assignment left: (identifier) @name) @constant)
(assignment right: (assignment left: (identifier) @name @constant))
(assignment left: (pattern_list (identifier) @name @constant))

; Control flow
(block (_) @statement)
(if_statement consequence: (_) @then) @if
(elif_clause consequence: (_) @then) @elif
(else_clause) @else
(for_statement body: (_) @then) @loop
(while_statement body: (_) @then) @loop
(while_statement condition: (true)) @loop.forever
(match_statement) @match
(case_clause consequence: (_) @then) @case
(case_clause (case_pattern "_") @default !guard)
(try_statement body: (_) @then) @try
(except_clause (block) @then) @catch
(finally_clause) @finally
(with_statement body: (_) @then) @with
(return_statement) @return
(raise_statement) @throw
(break_statement) @break
(continue_statement) @continue

; Variables
(string_content) @text
(string_start) @text
(keyword_argument name: (_) @text)

(parameters (identifier) @def)
(lambda_parameters (identifier) @def)
(default_parameter name: (_) @def)
(typed_default_parameter name: (_) @def)
(typed_parameter . (identifier) @def)
(list_splat_pattern (identifier) @def)
(dictionary_splat_pattern (identifier) @def)
(pattern_list (identifier) @def)
(tuple_pattern (identifier) @def)
(list_pattern (identifier) @def)
(assignment left: (identifier) @def)
(for_statement left: (identifier) @def)
(named_expression name: (_) @def)
(as_pattern_target) @def
(case_pattern (dotted_name . (identifier) @def .))
(keyword_pattern (dotted_name . (identifier) @def .))
(splat_pattern (identifier) @def)

(assignment left: [(attribute) (subscript)] @update)
(pattern_list [(attribute) (subscript)] @update)
(augmented_assignment left: (_) @update)
(delete_statement (_) @update)
(expression_statement (call function: (attribute) @update))
(expression_statement (await (call function: (attribute) @update)))
