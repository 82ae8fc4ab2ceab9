; Definitions
(function_declaration
  name: [
    (identifier) @name
    (dot_index_expression table: (_) @owner field: (_) @name)
    (method_index_expression table: (_) @owner method: (_) @name)
  ]
  body: (_)? @body) @function
(assignment_statement
  (variable_list . [(identifier) (bracket_index_expression)] @name .)
  (expression_list . (function_definition (block)? @body) .)) @function
(assignment_statement
  (variable_list . (dot_index_expression table: (_) @owner field: (_) @name) .)
  (expression_list . (function_definition (block)? @body) .)) @function
(field name: (_) @name value: (function_definition body: (_)? @body)) @function
(chunk (return_statement "return" @name (expression_list . (function_definition body: (_) @body) .)) @function)

; Callbacks with a title: it("does x", function() ... end)
(function_call
  name: (identifier) @name
  arguments: (arguments . (string) @name . (function_definition body: (_) @body) .)) @function

(variable_declaration) @wrapper
(function_definition) @closure
(comment) @comment

; Constants and fields. What `require` gives is defined elsewhere.
(chunk
  [
    (variable_declaration (assignment_statement (variable_list . (identifier) @name)) @constant)
    (assignment_statement (variable_list . (identifier) @name)) @constant
    (assignment_statement
      (variable_list . (dot_index_expression table: (_) @owner field: (_) @name))) @constant
  ]
  (#not-match? @constant "^[^=]*=\\s*require\\b"))

; Control flow
(block (_) @statement)
(if_statement) @if
(if_statement consequence: (_) @then)
(elseif_statement) @elif
(elseif_statement consequence: (_) @then)
(else_statement body: (_) @else)
(for_statement body: (_) @then) @loop
(while_statement body: (_) @then) @loop
(while_statement condition: (true)) @loop.forever
(repeat_statement body: (_) @then) @loop.post
(do_statement body: (_) @then) @with
(label_statement) @label
(goto_statement (identifier) @label) @goto
(return_statement) @return
(break_statement) @break
((function_call name: (identifier) @_name) @throw (#eq? @_name "error"))

; Variables
(string_content) @text
(field . name: (identifier) @text)
(method_index_expression method: (_) @text)

(parameters (identifier) @def)
(variable_list (identifier) @def)
(for_numeric_clause name: (_) @def)

(variable_list [(dot_index_expression) (bracket_index_expression)] @update)
(block (function_call name: [(dot_index_expression) (method_index_expression)] @update))
