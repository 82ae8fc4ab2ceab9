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

(required_parameter pattern: (identifier) @def)
(optional_parameter pattern: (identifier) @def)
