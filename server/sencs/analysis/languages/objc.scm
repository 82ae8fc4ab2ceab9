; What Objective-C adds to c.scm.

; Definitions. A method is named by the parts of its selector.
(method_definition (compound_statement) @body) @function
(method_definition (identifier) @name)
(method_declaration) @prototype
(method_declaration (identifier) @name)
(class_interface . (identifier) @name) @extension
((class_interface) @class (#not-match? @class "^@interface\\s+\\w+\\s*(<[^>]*>\\s*)?\\("))
(protocol_declaration . (identifier) @name) @class
(class_implementation . (identifier) @name) @extension

; An interface has no node for its body, so its header ends at its first member.
[(property_declaration) (method_declaration) (instance_variables)] @body

(block_literal) @closure

; Constants and fields
(property_declaration) @constant
(instance_variable (struct_declaration)) @constant
(struct_declarator
  [
    (identifier) @name
    (pointer_declarator declarator: (identifier) @name)
    (function_declarator declarator: (parenthesized_declarator (_ declarator: (identifier) @name)))
  ])

; Control flow
(try_statement (compound_statement) @then) @try
(catch_clause (compound_statement) @then) @catch
(finally_clause (compound_statement) @finally)
(synchronized_statement (compound_statement) @then) @with
(throw_statement) @throw

; Variables
(message_expression method: (_) @text)
(method_parameter (identifier) @def)
(expression_statement (message_expression receiver: [(identifier) (field_expression)] @update))
