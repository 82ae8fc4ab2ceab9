; haskell.py makes functions of @_signature and @_equation, and branches of @_guard.

; Definitions
(declarations (signature name: (_) @_name) @_signature)
(local_binds (signature name: (_) @_name) @_signature)
(instance_declarations (signature name: (_) @_name) @_signature)
(function name: (_) @_name) @_equation
(function . (infix operator: (_) @_name) (match)) @_equation
(declarations (bind name: (_) @_name) @_equation)
(class_declarations (bind name: (_) @_name) @_equation)
(instance_declarations (bind name: (_) @_name) @_equation)
(declarations (bind (match !guards expression: [(literal) (list) (negation) (record) (tuple)])) @_literal)
(function (match !guards expression: (_) @_value))
(bind (match !guards expression: (_) @_value))
(class_declarations (signature name: (_) @name) @function)
(foreign_import (signature name: (_) @name)) @function
(data_type name: (_) @name) @class
(newtype name: (_) @name) @class
(type_synonym name: (_) @name) @class
(type_family name: (_) @name) @class
(data_family name: (_) @name) @class
(class name: (_) @name) @class
(class declarations: (_) @body)
(instance patterns: (_) @name) @extension
(instance declarations: (_) @body)
(pattern_synonym (equation synonym: [(constructor) @name (_) @name])) @constant

; Blocks with a title: it "does x" $ do
(exp
  (infix
    left_operand: (apply function: (variable) @name argument: (literal (string)) @name)
    right_operand: (do) @body)) @function

(parens [(lambda) (lambda_case)] @closure)
(local_binds (bind (match) @closure))
[(comment) (haddock)] @comment
(pragma) @_pragma

; Constants and fields
(data_constructor (prefix name: (_) @name)) @constant
(gadt_constructor name: (_) @name) @constant
(field name: (field_name) @name) @constant

; Control flow
(do statement: (_) @statement)
(do) @then
(conditional then: (_) @then else: (_) @else) @if
(match guards: (_) expression: (_) @then) @_guard
[(case) (lambda_case)] @match @default
(alternative) @case
(alternative (match !guards expression: (_) @then))
(let_in expression: (_) @then) @with
(infix left_operand: [(apply) (variable)] right_operand: [(do) (lambda expression: (do))]) @with
((infix left_operand: (apply) @_call right_operand: (_) @then) @if (#match? @_call "^(when|unless) "))
((infix left_operand: (apply) @_call right_operand: (lambda expression: (_) @then)) @loop
  (#match? @_call "^forM?_? "))
((infix left_operand: (variable) @_name right_operand: (do)) @loop.forever (#eq? @_name "forever"))
((apply function: (variable) @_name) @throw
  (#any-of? @_name "error" "fail" "throw" "throwIO" "throwError" "throwM"))

; Variables
[(string) (char) (constructor) (module_id)] @text
(field_update field: (_) @text expression: (_))

(patterns) @def
(alternative pattern: (_) @def)
(bind pattern: (_) @def)
(local_binds (bind name: (_) @def))
(pattern_guard pattern: (_) @def)
(generator pattern: (_) @def)
(function . (infix left_operand: (_) @def right_operand: (_) @def) (match))
