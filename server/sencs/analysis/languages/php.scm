; Definitions
(function_definition name: (_) @name body: (_) @body) @function
(method_declaration name: (_) @name body: (_)? @body) @function
(class_declaration name: (_) @name body: (_) @body) @class
(interface_declaration name: (_) @name body: (_) @body) @class
(trait_declaration name: (_) @name body: (_) @body) @class
(enum_declaration name: (_) @name body: (_) @body) @class
(namespace_definition name: (_) @name body: (_) @body) @namespace
(property_hook (name) @name body: (_) @body) @function

; Function values, bound to a name, a property or a key
(assignment_expression
  left: (_ (name) @name .)
  right: [(anonymous_function body: (_) @body) (arrow_function body: (_) @body)]) @function
(array_element_initializer
  . [(string) (encapsed_string)] @name
  [(anonymous_function body: (_) @body) (arrow_function body: (_) @body)]) @function

; Callbacks with a title: it('does x', function ...) and Route::get('/x', function ...)
(expression_statement
  (_
    [function: (name) name: (name)] @name
    arguments: (arguments
      . (argument [(string) (encapsed_string)] @name)
      . (argument (anonymous_function body: (_) @body)) .))) @function

(expression_statement
  (assignment_expression right: [(anonymous_function) (arrow_function)])) @wrapper
[(anonymous_function) (arrow_function) (anonymous_class)] @closure
(comment) @comment

; Constants and fields
(const_declaration (const_element . (name) @name)) @constant
(const_declaration "," (const_element) @constant)
(property_declaration (property_element name: (variable_name (name) @name))) @constant
(property_declaration "," (property_element) @constant)
(property_hook_list) @body
(enum_case name: (_) @name) @constant
(program (expression_statement (assignment_expression left: (variable_name (name) @name))) @constant)
(expression_statement
  (function_call_expression
    function: (name) @_callee
    arguments: (arguments . (argument [(string) (encapsed_string)] @name))
    (#eq? @_callee "define"))) @constant

; Control flow
(compound_statement (_) @statement)
(colon_block (_) @statement)
(if_statement body: (_) @then) @if
(else_if_clause body: (_) @then) @elif
(else_clause body: (_) @else)
(for_statement body: (_) @then) @loop
(for_statement !condition) @loop.forever
(foreach_statement body: (_) @then) @loop
(while_statement body: (_) @then) @loop
(while_statement
  condition: (parenthesized_expression (boolean) @_test (#eq? @_test "true"))) @loop.forever
(do_statement body: (_) @then) @loop.post
(switch_statement) @switch
(case_statement) @case.through
(case_statement value: (_) (_) @statement)
(default_statement) @case.through @default
(default_statement (_) @statement)
(match_expression) @match @default
(match_conditional_expression return_expression: (_) @then) @case
(match_default_expression return_expression: (_) @then) @case
(try_statement body: (_) @then) @try
(catch_clause body: (_) @then) @catch
(finally_clause body: (_) @finally)
(named_label_statement (name) @label)
[(return_statement) (exit_statement)] @return
(throw_expression) @throw
(break_statement (integer)? @label) @break
(continue_statement (integer)? @label) @continue
(goto_statement (name) @label) @goto

; Variables
[(string_content) (nowdoc) (text)] @text
(argument name: (_) @text)
(function_call_expression function: (name) @text)
(scoped_call_expression name: (name) @text)
(scoped_property_access_expression name: (_) @text)

(simple_parameter name: (_) @def)
(variadic_parameter name: (_) @def)
(property_promotion_parameter name: (_) @def)
(assignment_expression left: (variable_name) @def)
(reference_assignment_expression left: (variable_name) @def)
(list_literal [(variable_name) (by_ref)] @def)
(foreach_statement "as" [(variable_name) (by_ref) (pair)] @def)
(catch_clause name: (_) @def)
(static_variable_declaration name: (_) @def)
(global_declaration (variable_name) @def)

(assignment_expression left: [(member_access_expression) (subscript_expression)] @update)
(augmented_assignment_expression left: (_) @update)
(update_expression) @update
(unset_statement (_) @update)
(expression_statement [(member_call_expression) (nullsafe_member_call_expression)] @update)
