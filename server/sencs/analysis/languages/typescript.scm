; Follows ecmascript.scm.
(_ name: (property_identifier) @name value: (arrow_function body: (_) @body)) @function
(_ name: (property_identifier) @name value: (function_expression body: (_) @body)) @function
(_ name: (private_property_identifier) @name value: (arrow_function body: (_) @body)) @function
(abstract_class_declaration name: (_) @name body: (_) @body) @class
(interface_declaration name: (_) @name body: (_) @body) @class
(enum_declaration name: (_) @name body: (_) @body) @class
(type_alias_declaration name: (_) @name value: (_) @body) @class
(internal_module name: (_) @name) @namespace
(ambient_declaration) @wrapper

(public_field_definition name: (_) @name) @constant
(interface_body (property_signature name: (_) @name) @constant)
(type_alias_declaration value: (object_type (property_signature name: (_) @name) @constant))
(enum_body name: (_) @name @constant)
(enum_assignment name: (_) @name) @constant
(ambient_declaration (_ (variable_declarator name: (identifier) @name) @constant))

(required_parameter pattern: (identifier) @def)
(optional_parameter pattern: (identifier) @def)
