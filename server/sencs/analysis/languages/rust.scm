; Definitions
(function_item name: (_) @name body: (_) @body) @function
(function_signature_item name: (_) @name) @function
(macro_definition name: (_) @name) @function
(struct_item name: (_) @name body: (_)? @body) @class
(enum_item name: (_) @name body: (_) @body) @class
(union_item name: (_) @name body: (_) @body) @class
(trait_item name: (_) @name body: (_) @body) @class
(source_file (type_item name: (_) @name) @class)
(mod_item body: (declaration_list (type_item name: (_) @name) @class))
(impl_item type: (_) @name body: (_) @body) @extension
(mod_item name: (_) @name body: (_) @body) @namespace

(attribute_item) @decorator
[(closure_expression) (async_block)] @closure
[(line_comment) (block_comment)] @comment
(source_file (line_comment inner: (_)) @doc)

; Constants and fields
(const_item name: (_) @name) @constant
(static_item name: (_) @name) @constant
(field_declaration name: (_) @name) @constant
(enum_variant name: (_) @name) @constant

; Control flow
(block (_) @statement)
(if_expression consequence: (_) @then) @if
(else_clause (_) @else)
(let_declaration alternative: (_) @else) @if
(for_expression body: (_) @then) @loop
(while_expression body: (_) @then) @loop
(loop_expression body: (_) @then) @loop.forever
(match_expression) @match @default
(match_arm value: (_) @then) @case
(unsafe_block (block) @then) @with
(label) @label
(return_expression) @return
(break_expression) @break
(continue_expression) @continue
((macro_invocation macro: (identifier) @_macro) @throw
  (#any-of? @_macro "panic" "unreachable" "unimplemented" "todo" "bail"))

; Variables
(string_content) @text
(field_initializer field: (_) @text)
(field_pattern name: (field_identifier) @text)

(parameter pattern: (identifier) @def)
(self_parameter (self) @def)
(closure_parameters (identifier) @def)
(let_declaration pattern: (identifier) @def)
(let_condition pattern: (identifier) @def)
(for_expression pattern: (identifier) @def)
(assignment_expression left: (identifier) @def)
(tuple_struct_pattern "(" (identifier) @def)
(tuple_pattern (identifier) @def)
(slice_pattern (identifier) @def)
(reference_pattern (identifier) @def)
(ref_pattern (identifier) @def)
(mut_pattern (identifier) @def)
(captured_pattern . (identifier) @def)
(match_pattern . (identifier) @def)
(field_pattern pattern: (identifier) @def)
(shorthand_field_identifier) @def

(assignment_expression left: [(field_expression) (index_expression) (unary_expression)] @update)
(compound_assignment_expr left: (_) @update)
(expression_statement (call_expression function: (field_expression) @update))
(expression_statement (try_expression (call_expression function: (field_expression) @update)))
