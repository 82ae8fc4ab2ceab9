; What JavaScript and TypeScript share.

; Definitions
(function_declaration name: (_) @name body: (_) @body) @function
(generator_function_declaration name: (_) @name body: (_) @body) @function
(method_definition name: (_) @name body: (_) @body) @function
(class_declaration name: (_) @name body: (_) @body) @class
(class name: (_) @name body: (_) @body) @class
(variable_declarator name: (identifier) @name value: (class !name body: (_) @body)) @class

; Function values, bound to a name or a property
(variable_declarator
  name: (identifier) @name
  value: [
    (arrow_function body: (_) @body)
    (function_expression body: (_) @body)
    (generator_function body: (_) @body)
  ]) @function
(assignment_expression
  left: [
    (identifier) @name
    (subscript_expression) @name
    (member_expression object: (_) @owner property: (_) @name)
  ]
  right: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @function
(pair
  key: (_) @name
  value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @function
(pair key: (_) @name value: (class !name body: (_) @body)) @class
(return_statement (function_expression name: (_) @name body: (_) @body) @function)
(export_statement
  "default" @name
  value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @function

; A function handed to a wrapper: const Row = memo(() => ...)
(variable_declarator
  name: (identifier) @name
  value: (call_expression
    function: (identifier)
    arguments: (arguments
      . [
        (arrow_function body: (statement_block) @body)
        (function_expression body: (_) @body)
      ]))) @function

; Other calls that take a function may give data, as `rows.map(...)` does. So the call must be at
; the top of the file and not of a collection, or its name must say that it gives a function.
(program
  [
    (lexical_declaration
      (variable_declarator
        name: (identifier) @name
        value: (call_expression
          function: [(identifier) @_callee (member_expression property: (_) @_callee)]
          arguments: (arguments
            . [(arrow_function body: (_) @body) (function_expression body: (_) @body)]))) @function)
    (export_statement
      (lexical_declaration
        (variable_declarator
          name: (identifier) @name
          value: (call_expression
            function: [(identifier) @_callee (member_expression property: (_) @_callee)]
            arguments: (arguments
              . [(arrow_function body: (_) @body) (function_expression body: (_) @body)]))) @function))
  ]
  (#not-match? @_callee "^(map|flatMap|filter|find\\w*|reduce\\w*|some|every|sort|toSorted|then|catch|finally)$"))
(_
  [(identifier) @name (property_identifier) @name (array_pattern . (identifier) @name)]
  value: (call_expression
    function: [(identifier) @_wrapper (member_expression property: (_) @_wrapper)]
    arguments: (arguments
      . [
        (arrow_function body: (_) @body)
        (function_expression body: (_) @body)
        (call_expression
          arguments: (arguments
            . [(arrow_function body: (_) @body) (function_expression body: (_) @body)]))
      ]))
  (#match? @_wrapper "(?i)(?<!use)memo(ize)?$|forwardRef|callback$|debounce|throttle|once$|observer$")) @function
(export_statement
  "default" @name
  value: (call_expression arguments: (arguments . (arrow_function body: (_) @body)))) @function

; Functions that have a name of their own, and are handed on or run at once
(export_statement
  value: (call_expression
    arguments: (arguments . (function_expression name: (_) @name body: (_) @body) @function)))
(expression_statement
  (call_expression
    arguments: (arguments . (function_expression name: (_) @name body: (_) @body) @function)))
(call_expression
  function: (parenthesized_expression
    (function_expression name: (_) @name body: (_) @body) @function))

; Callbacks with a title: it("does x", () => ...) and app.get("/x", ...)
(expression_statement
  (call_expression
    function: [(identifier) (member_expression)] @name
    arguments: (arguments
      . [(string) (template_string)] @name
      [(arrow_function body: (_) @body) (function_expression body: (_) @body)] .))) @function

[(export_statement) (lexical_declaration) (variable_declaration)] @wrapper
(expression_statement (assignment_expression)) @wrapper
(decorator) @decorator
[(arrow_function) (function_expression) (generator_function)] @closure
(comment) @comment

; Constants and fields. What `require` or `import` gives is defined elsewhere.
(program
  [
    (lexical_declaration (variable_declarator name: (identifier) @name) @constant)
    (variable_declaration (variable_declarator name: (identifier) @name) @constant)
  ]
  (#not-match? @constant "^[^=]*=\\s*(await )?(require|import)\\("))
(export_statement declaration: (_ (variable_declarator name: (identifier) @name) @constant))
(program
  (expression_statement
    (assignment_expression
      left: (member_expression object: (_) @owner property: (_) @name)) @constant)
  (#not-match? @constant "^module\\.exports\\s*=|^[^=]*=\\s*require\\("))

; Control flow
(statement_block (_) @statement)
(if_statement consequence: (_) @then) @if
(else_clause (_) @else)
(for_statement body: (_) @then) @loop
(for_statement condition: (empty_statement)) @loop.forever
(for_in_statement body: (_) @then) @loop
(while_statement body: (_) @then) @loop
(while_statement condition: (parenthesized_expression (true))) @loop.forever
(do_statement body: (_) @then) @loop.post
(switch_statement) @switch
[(switch_case) (switch_default)] @case.through
(switch_case body: (_) @statement)
(switch_default body: (_) @statement)
(switch_default) @default
(try_statement body: (_) @then) @try
(catch_clause body: (_) @then) @catch
(finally_clause body: (_) @finally)
(labeled_statement body: (_) @statement)
(statement_identifier) @label
(return_statement) @return
(throw_statement) @throw
(break_statement) @break
(continue_statement) @continue

; Variables
[(string_fragment) (regex)] @text
(pair key: (property_identifier) @text)

(variable_declarator name: (identifier) @def)
(assignment_expression left: (identifier) @def)
(arrow_function parameter: (_) @def)
(for_in_statement left: (identifier) @def)
(catch_clause parameter: (identifier) @def)
(shorthand_property_identifier_pattern) @def
(pair_pattern key: (property_identifier) @text)
(pair_pattern value: (identifier) @def)
(array_pattern (identifier) @def)
(rest_pattern (identifier) @def)
(assignment_pattern left: (identifier) @def)

(assignment_expression left: [(member_expression) (subscript_expression)] @update)
(augmented_assignment_expression left: (_) @update)
(update_expression argument: (_) @update)
(expression_statement (call_expression function: (member_expression) @update))
(expression_statement (await_expression (call_expression function: (member_expression) @update)))
