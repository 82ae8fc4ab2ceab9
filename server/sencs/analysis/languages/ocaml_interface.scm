; What an interface shares with an implementation. ocaml.py finds the docs that follow a definition.

; Definitions
(external [(value_name) (parenthesized_operator)] @name) @function
(value_specification [(value_name) (parenthesized_operator)] @name) @prototype
(method_specification (method_name) @name) @prototype
(type_binding name: (_) @name) @class
(exception_definition (constructor_declaration . (constructor_name) @name)) @class
(class_binding (class_name) @name body: (_)? @body) @class
(class_type_binding (class_type_name) @name body: (_) @body) @class
(module_type_definition (module_type_name) @name body: (_)? @body) @class
(module_binding (module_name) @name) @namespace

; The words before a binding are its siblings.
(type_definition ["type" "nonrec" "and"] @decorator)
(class_definition ["class" "and"] @decorator)
(comment) @comment

; Constants and fields
(field_declaration (field_name) @name) @constant
(variant_declaration (constructor_declaration . (constructor_name) @name) @constant)
