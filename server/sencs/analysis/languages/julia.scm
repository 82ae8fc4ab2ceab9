; julia.py finds the name and parameters in a @_signature, and a @_block's body after its @_header.

; Definitions
(function_definition (signature) @_signature @_header) @function @_block
(macro_definition (signature) @_signature @_header) @function @_block
(assignment
  . [
    (call_expression)
    (typed_expression . (call_expression))
    (where_expression . [(call_expression) (typed_expression) (where_expression)])
  ] @_signature
  (_) @body .) @function
(struct_definition (type_head) @_header) @class @_block
[(abstract_definition) (primitive_definition)] @class
(type_head
  [
    (identifier) @name
    (parametrized_type_expression . (identifier) @name)
    (binary_expression . [(identifier) @name (parametrized_type_expression . (identifier) @name)])
  ])
(macrocall_expression
  (macro_identifier) @_macro
  (macro_argument_list . [(identifier) @name (typed_expression . (identifier) @name)])
  (#eq? @_macro "@enum")) @class
(module_definition name: (_) @name) @namespace

; Blocks with a title: @testset "does x" begin
(macrocall_expression
  (macro_identifier (identifier) @name)
  (macro_argument_list . (string_literal) @name (compound_statement) @body .)) @function

(macrocall_expression
  (macro_argument_list [(function_definition) (struct_definition) (assignment . (call_expression))] .)) @wrapper
(const_statement) @wrapper
[(arrow_function_expression) (quote_statement)] @closure
[(line_comment) (block_comment)] @comment
; A string that stands alone is the doc of what follows.
(source_file [(string_literal) (prefixed_string_literal)] @comment)
(module_definition [(string_literal) (prefixed_string_literal)] @comment)
(struct_definition (string_literal) @comment)

; Constants and fields
(const_statement
  (assignment
    . [
      (identifier) @name
      (typed_expression . (identifier) @name)
      (parametrized_type_expression . (identifier) @name)
    ]) @constant)
(struct_definition (identifier) @name @constant)
(struct_definition (typed_expression . (identifier) @name) @constant)
(struct_definition (assignment . [(identifier) @name (typed_expression . (identifier) @name)]) @constant)

; Control flow
(function_definition (signature) (_) @statement)
(macro_definition (signature) (_) @statement)
(compound_statement (_) @statement) @then
(if_statement condition: (_) (_) @statement) @if
(elseif_clause condition: (_) (_) @statement) @elif
(else_clause (_) @statement) @else
(for_statement [(_expression) (assignment)] @statement) @loop
(while_statement condition: (_) (_) @statement) @loop
(while_statement condition: (boolean_literal "true")) @loop.forever
(try_statement (_) @statement) @try
(catch_clause) @catch
(catch_clause . (identifier) @def)
(catch_clause . (identifier) (_) @statement)
(catch_clause [(call_expression) (assignment) (binary_expression) (macrocall_expression) (if_statement) (return_statement)] @statement)
(finally_clause (_) @statement) @finally
(let_statement [(_expression) (assignment)] @statement) @with
(call_expression (do_clause [(_expression) (assignment)] @statement)) @with
(macrocall_expression (macro_argument_list (compound_statement) .)) @with
(return_statement) @return
(break_statement) @break
(continue_statement) @continue
((call_expression . (identifier) @_name) @throw (#any-of? @_name "throw" "rethrow" "error"))

; Variables
[(content) (character_literal) (quote_expression)] @text
(typed_expression "::" (_) @text)

(assignment . [(identifier) (open_tuple) (tuple_expression) (typed_expression . (identifier))] @def)
(for_binding . (_) @def)
(let_binding . (_) @def)
(do_clause (argument_list) @def)
(arrow_function_expression . (_) @def)

(assignment . [(field_expression) (index_expression)] @update)
(compound_assignment_expression . (_) @update)
; By custom, a function whose name ends in `!` changes its first argument.
((call_expression . (identifier) @_name . (argument_list . (_) @update)) (#match? @_name "!$"))
