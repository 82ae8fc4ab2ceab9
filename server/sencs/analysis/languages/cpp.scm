; What C++ adds to c.scm.

; Definitions
(function_declarator declarator: [(destructor_name) (operator_name) (template_function)] @name)
(function_declarator
  declarator: (qualified_identifier
    scope: (_) @owner
    name: [(identifier) (destructor_name) (operator_name) (template_function)] @name))
(function_declarator
  declarator: (qualified_identifier
    name: (qualified_identifier scope: (_) @owner name: (_) @name)))
(operator_cast "operator" @name type: (_) @name)
(function_definition declarator: (qualified_identifier scope: (_) @owner name: (operator_cast)))
(function_definition
  !type
  declarator: (function_declarator declarator: (identifier) @_macro parameters: (_ (_) @name))
  (#match? @_macro "TEST|SCENARIO"))
(function_definition [(default_method_clause) (delete_method_clause)]) @prototype
(declaration
  declarator: (function_declarator
    declarator: [(destructor_name) (operator_name) (qualified_identifier) (template_function)])) @prototype
(declaration declarator: (reference_declarator (function_declarator))) @prototype
(field_declaration
  declarator: [
    (function_declarator declarator: [(field_identifier) (operator_name)])
    (pointer_declarator declarator: (function_declarator declarator: [(field_identifier) (operator_name)]))
    (reference_declarator (function_declarator))
  ]) @prototype
(class_specifier name: (_) @name body: (_) @body) @class
(concept_definition name: (_) @name) @class
(namespace_definition name: (_) @name body: (_) @body) @namespace

[(template_declaration) (friend_declaration)] @wrapper
(lambda_expression) @closure

; Constants and fields
(reference_declarator (field_identifier) @name)
(declaration
  declarator: [
    (qualified_identifier scope: (_) @owner name: (_) @name)
    (init_declarator
      declarator: [
        (qualified_identifier scope: (_) @owner name: (_) @name)
        (_ declarator: (qualified_identifier scope: (_) @owner name: (_) @name))
        (reference_declarator (identifier) @name)
      ])
  ]) @constant

; Control flow
(for_range_loop body: (_) @then) @loop
(try_statement body: (_) @then) @try
(catch_clause body: (_) @then) @catch
(throw_statement) @throw
(co_return_statement) @return

; Variables
(raw_string_content) @text

(optional_parameter_declaration declarator: (identifier) @def)
(for_range_loop declarator: (identifier) @def)
(reference_declarator (identifier) @def)
(variadic_declarator (identifier) @def)
(structured_binding_declarator) @def
