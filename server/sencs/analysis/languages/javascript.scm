; Follows ecmascript.scm.
(field_definition
  property: (_) @name
  value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @function
(field_definition property: (_) @name) @constant

(formal_parameters (identifier) @def)
(jsx_text) @text
