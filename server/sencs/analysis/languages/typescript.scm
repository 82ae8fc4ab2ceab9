; Follows ecmascript.scm.
(_ name: (property_identifier) @name value: (arrow_function body: (_) @body)) @function
(_ name: (property_identifier) @name value: (function_expression body: (_) @body)) @function
(_ name: (private_property_identifier) @name value: (arrow_function body: (_) @body)) @function
(interface_body (method_signature name: (_) @name) @function)
(abstract_method_signature name: (_) @name) @function
(function_signature name: (_) @name) @prototype
(class_body (method_signature name: (_) @name) @prototype)
(abstract_class_declaration name: (_) @name body: (_) @body) @class
(interface_declaration name: (_) @name body: (_) @body) @class
(enum_declaration name: (_) @name body: (_) @body) @class
(type_alias_declaration name: (_) @name value: (_) @body) @class
(internal_module name: (_) @name) @namespace
(ambient_declaration) @wrapper

; A function under a cast: const f = ((a) => ...) as F
(_
  [(identifier) (property_identifier)] @name
  value: [
    (as_expression (parenthesized_expression (arrow_function body: (_) @body)))
    (satisfies_expression (parenthesized_expression (arrow_function body: (_) @body)))
  ]) @function
(variable_declarator
  name: (identifier) @name
  value: (as_expression
    (call_expression
      function: (_) @_wrapper
      arguments: (arguments
        . [(arrow_function body: (_) @body) (function_expression body: (_) @body)])))
  (#match? @_wrapper "^(React\\.)?(memo|forwardRef)$")) @function
(assignment_expression
  left: (member_expression object: (_) @owner property: (_) @name)
  right: (as_expression (parenthesized_expression (arrow_function body: (_) @body)))) @function

(public_field_definition name: (_) @name) @constant
(interface_body (property_signature name: (_) @name) @constant)
(type_alias_declaration value: (object_type (property_signature name: (_) @name) @constant))
(enum_body name: (_) @name @constant)
(enum_assignment name: (_) @name) @constant
(ambient_declaration (_ (variable_declarator name: (identifier) @name) @constant))
(ambient_declaration (statement_block (_ (variable_declarator name: (identifier) @name) @constant)))
(internal_module body: (_ (lexical_declaration (variable_declarator name: (identifier) @name) @constant)))

(required_parameter pattern: (identifier) @def)
(optional_parameter pattern: (identifier) @def)
