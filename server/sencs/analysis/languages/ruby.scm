; Definitions
(method name: (_) @name body: (_)? @body) @function
(singleton_method name: (_) @name body: (_)? @body) @function
(class name: (_) @name body: (_)? @body) @class
(module name: (_) @name body: (_)? @body) @class
(assignment left: (_) @name right: (lambda body: (_ body: (_) @body))) @function
(assignment
  left: (constant) @name
  right: (call receiver: (constant) @_maker block: (_ body: (_) @body)?)
  (#any-of? @_maker "Class" "Module" "Struct" "Data")) @class

; Blocks with a title: it "does x" do, get "/x" do, task :build do
(call
  !receiver
  method: (identifier) @name
  arguments: (argument_list . [(string) (simple_symbol)] @name)
  block: (do_block body: (_) @body)) @function

(_ (argument_list . (method))) @wrapper
[(block) (lambda)] @closure
(comment) @comment

; Constants and fields
(assignment left: [(constant) (class_variable) (global_variable)] @name) @constant
(assignment left: (scope_resolution scope: (_) @owner name: (_) @name)) @constant
(operator_assignment left: (constant) @name) @constant

; Control flow
(body_statement (_statement) @statement)
(block_body (_) @statement)
(then (_) @statement)
(else (_) @statement)
(do (_) @statement)
(begin (_statement) @statement)
(ensure (_) @statement)
[(then) (do)] @then
(else) @else
[(if) (unless)] @if
(elsif) @else @if
(if_modifier body: (_) @then) @if
(unless_modifier body: (_) @then) @if
[(while) (until) (for)] @loop
(while condition: (true)) @loop.forever
(while_modifier body: (_) @then) @loop
(until_modifier body: (_) @then) @loop
; A `do` block may run any number of times, and `next` and `break` act on it.
(_ (do_block body: (_) @then)) @loop
((_ method: (identifier) @_name . (do_block)) @loop.forever (#eq? @_name "loop"))
[(case) (case_match)] @match
[(when) (in_clause)] @case
(begin) @try
(_ (rescue)) @try
(_ (ensure)) @try
(rescue) @catch
(ensure) @finally
(return) @return
(break) @break
(next) @continue
((_ method: (identifier) @_name (argument_list)) @throw (#any-of? @_name "raise" "fail"))

; Variables
[(string_content) (heredoc_content) (simple_symbol)] @text
(pair key: (hash_key_symbol) @text value: (_))

(method_parameters (identifier) @def)
(block_parameters (identifier) @def)
(lambda_parameters (identifier) @def)
(destructured_parameter (identifier) @def)
(optional_parameter name: (_) @def)
(keyword_parameter name: (_) @def)
[(splat_parameter) (hash_splat_parameter) (block_parameter)] @def
(assignment left: [(identifier) (instance_variable)] @def)
(left_assignment_list [(identifier) (instance_variable) (rest_assignment)] @def)
(for pattern: (identifier) @def)
(exception_variable) @def
(in_clause pattern: (identifier) @def)
(array_pattern (identifier) @def)
(keyword_pattern key: (_) @def !value)
(keyword_pattern value: (identifier) @def)

(assignment left: [(call) (element_reference)] @update)
(operator_assignment left: (_) @update)
(_ left: (identifier) @update . "<<")
(_ left: (instance_variable) @update . "<<")
(body_statement (call receiver: (_) @update !block))
(then (call receiver: (_) @update !block))
(else (call receiver: (_) @update !block))
(do (call receiver: (_) @update !block))
(block_body (call receiver: (_) @update !block))
(if_modifier body: (call receiver: (_) @update !block))
(unless_modifier body: (call receiver: (_) @update !block))
