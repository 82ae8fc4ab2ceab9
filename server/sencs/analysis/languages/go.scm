; Definitions
(function_declaration name: (_) @name body: (_)? @body) @function
(method_declaration name: (_) @name body: (_)? @body) @function
(method_declaration
  receiver: (parameter_list
    (parameter_declaration
      type: [
        (type_identifier) @owner
        (generic_type type: (_) @owner)
        (pointer_type [(type_identifier) @owner (generic_type type: (_) @owner)])
      ])))
(type_spec name: (_) @name) @class
(type_alias name: (_) @name) @class
(type_spec type: [(struct_type (field_declaration_list) @body) (interface_type "{" @body)])
(type_spec type: (interface_type (method_elem name: (_) @name) @function))

; Function values, bound to a name or a field
(var_spec name: (_) @name value: (expression_list . (func_literal body: (_) @body) .)) @function
(short_var_declaration
  left: (_) @name
  right: (expression_list . (func_literal body: (_) @body) .)) @function
(assignment_statement
  left: (expression_list
    [(identifier) @name (selector_expression operand: (_) @owner field: (_) @name)])
  right: (expression_list . (func_literal body: (_) @body) .)) @function
(keyed_element key: (_) @name value: (literal_element (func_literal body: (_) @body))) @function

; Callbacks with a title: t.Run("empty", func...) and r.GET("/x", func...)
(expression_statement
  (call_expression
    function: (_) @name
    arguments: (argument_list
      . (interpreted_string_literal) @name
      . (func_literal body: (_) @body) .))) @function

[(type_declaration) (var_declaration) (const_declaration)] @wrapper
(func_literal) @closure
(comment) @comment

; Constants and fields
((const_spec name: (identifier) @name) @constant (#not-eq? @name "_"))
(const_spec "," name: (identifier) @constant)
((var_spec name: (identifier) @name) @constant (#not-eq? @name "_"))
(var_spec "," name: (identifier) @constant)
(field_declaration name: (_) @name) @constant
(field_declaration "," name: (_) @constant)

; Control flow
(statement_list (_) @statement)
(if_statement consequence: (_) @then) @if
(if_statement alternative: (_) @else)
(for_statement body: (_) @then) @loop
(for_statement . [(block) (true) (for_clause !condition)]) @loop.forever
[(expression_switch_statement) (type_switch_statement)] @switch
(select_statement) @switch @default
[(expression_case) (type_case) (communication_case)] @case
(default_case) @case @default
(expression_case (statement_list (fallthrough_statement))) @case.through
(default_case (statement_list (fallthrough_statement))) @case.through
(labeled_statement (label_name) (_) @statement)
(label_name) @label
(return_statement) @return
(break_statement) @break
(continue_statement) @continue
(goto_statement) @goto
(expression_statement
  (call_expression function: (identifier) @_callee (#eq? @_callee "panic"))) @throw

; Variables
[(interpreted_string_literal) (raw_string_literal) (rune_literal) (blank_identifier)] @text
(keyed_element key: (literal_element (identifier) @text))

; `if err := f(); err != nil` tests its own `err`, not an earlier one.
(if_statement
  initializer: (_ left: (expression_list (identifier) @_bound))
  condition: [(identifier) @text (_ . (identifier) @text)]
  (#eq? @_bound @text))

(parameter_declaration name: (_) @def)
(variadic_parameter_declaration name: (_) @def)
(var_spec name: (identifier) @def)
(const_spec name: (identifier) @def)
(short_var_declaration left: (_) @def)
(assignment_statement left: (expression_list (identifier) @def) operator: "=")
(range_clause left: (_) @def)
(receive_statement left: (_) @def)
(type_switch_statement alias: (_) @def)

(assignment_statement
  left: (expression_list [(selector_expression) (index_expression) (unary_expression)] @update))
(assignment_statement
  left: (_) @update
  operator: ["+=" "-=" "*=" "/=" "%=" "&=" "|=" "^=" "<<=" ">>=" "&^="])
[(inc_statement) (dec_statement) (send_statement)] @update
(expression_statement (call_expression function: (selector_expression) @update))
(argument_list (unary_expression operator: "&" operand: (identifier) @update))
