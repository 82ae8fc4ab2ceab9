; C, and what C++ shares with it.

; Definitions. A declarator may lie under any number of pointers, so names are found apart.
(function_definition body: (_) @body) @function
(function_declarator declarator: [(identifier) (field_identifier)] @name)
(function_definition
  declarator: (function_declarator declarator: (parenthesized_declarator (identifier) @name)))
(function_definition type: (type_identifier) @name declarator: (parenthesized_declarator (identifier) @name))
(declaration
  declarator: [
    (function_declarator declarator: (identifier))
    (pointer_declarator declarator: (function_declarator declarator: (identifier)))
  ]) @prototype
(preproc_function_def name: (_) @name value: (_) @body) @prototype
(struct_specifier name: (_) @name body: (_) @body) @class
(union_specifier name: (_) @name body: (_) @body) @class
(enum_specifier name: (_) @name body: (_) @body) @class
(type_definition
  type: [
    (struct_specifier !name body: (_) @body)
    (union_specifier !name body: (_) @body)
    (enum_specifier !name body: (_) @body)
  ]
  declarator: (type_identifier) @name) @class

"typedef" @decorator
(comment) @comment

; Constants and fields
(preproc_def name: (_) @name value: (_)) @constant
(enumerator name: (_) @name) @constant
(field_declaration) @constant
(field_declaration "," declarator: (_) @constant)
(field_declaration declarator: (field_identifier) @name)
(pointer_declarator declarator: (field_identifier) @name)
(array_declarator declarator: (field_identifier) @name)
(declaration "," declarator: (_) @constant)
(field_declaration type: (_ name: (_) body: (_)) declarator: (_) @constant)
(declaration type: (_ name: (_) body: (_)) declarator: (_) @constant)
(declaration
  declarator: [
    (function_declarator
      declarator: (parenthesized_declarator (pointer_declarator declarator: (identifier) @name)))
    (init_declarator
      declarator: (function_declarator
        declarator: (parenthesized_declarator (pointer_declarator declarator: (identifier) @name))))
  ]) @constant
(declaration
  declarator: [
    (identifier) @name
    (array_declarator declarator: (identifier) @name)
    (pointer_declarator declarator: [(identifier) @name (_ declarator: (identifier) @name)])
    (init_declarator
      declarator: [
        (identifier) @name
        (_ declarator: [(identifier) @name (_ declarator: (identifier) @name)])
        (_ declarator: (_ declarator: (array_declarator declarator: (identifier) @name)))
      ])
  ]) @constant

; Control flow
(compound_statement (_) @statement)
(if_statement consequence: (_) @then) @if
(else_clause (_) @else)
(preproc_if condition: (_) (statement) @statement) @if
(preproc_if condition: (_) (declaration) @statement)
(preproc_ifdef [(statement) (declaration)] @statement) @if
(preproc_elif [(statement) (declaration)] @statement) @else @if
(preproc_else [(statement) (declaration)] @statement) @else
(for_statement body: (_) @then) @loop
(for_statement !condition) @loop.forever
(while_statement body: (_) @then) @loop
((while_statement condition: (_) @_test) @loop.forever (#any-of? @_test "(1)" "(true)"))
(do_statement body: (_) @then) @loop.post
(switch_statement) @switch
(case_statement) @case.through
(case_statement ":" (_) @statement)
(case_statement !value) @default
(labeled_statement (_) @statement)
(statement_identifier) @label
(return_statement) @return
(break_statement) @break
(continue_statement) @continue
(goto_statement) @goto

; Variables
[(string_content) (character)] @text

(parameter_declaration declarator: (identifier) @def)
(declaration declarator: (identifier) @def)
(init_declarator declarator: (identifier) @def)
(pointer_declarator declarator: (identifier) @def)
(array_declarator declarator: (identifier) @def)
(parenthesized_declarator (identifier) @def)
(assignment_expression left: (identifier) @def operator: "=")

(assignment_expression left: (_) @update)
(update_expression argument: (_) @update)
(expression_statement (call_expression function: (field_expression) @update))
