; Every construct is a call, told from the others by its first word.
; elixir.py makes statements of each @_part, and variables of each @_pattern.

; Definitions. Each clause of a function is one.
(call
  target: (identifier) @_keyword
  (arguments
    . [
      (identifier) @name
      (call target: (_) @name (arguments)? @_pattern)
      (binary_operator left: (identifier) @name operator: "when")
      (binary_operator left: (call target: (_) @name (arguments)? @_pattern) operator: "when")
    ])
  (#match? @_keyword "^def(p|macrop?|guardp?|delegate|np?)?$")) @function
(call
  target: (identifier) @_keyword
  (arguments . (binary_operator left: (_) @_pattern operator: _ @name right: (_) @_pattern))
  (#match? @_keyword "^def(p|macrop?)?$")
  (#not-eq? @name "when")) @function
(call
  target: (identifier) @_keyword
  (arguments . (alias) @name)
  (#any-of? @_keyword "defmodule" "defprotocol")) @class
(call target: (identifier) @_keyword (arguments) @name (#eq? @_keyword "defimpl")) @extension
(call target: (identifier) @_keyword (do_block) @body (#match? @_keyword "^def"))
(call
  target: (identifier) @_keyword
  (arguments (keywords . (pair key: (_) @_key value: (_) @body)))
  (#match? @_keyword "^def")
  (#match? @_key "^do:"))

; Blocks with a title: test "does x" do, get "/x" do
(call
  target: (identifier) @name
  (arguments . (string) @name)
  (do_block) @body
  (#not-match? @name "^(case|if|unless)$")) @function

; Module attributes are docs, types, notes on the next definition, or else constants.
(unary_operator
  operator: "@"
  operand: (call target: (_) @_attribute (arguments . [(string) @doc (sigil (quoted_content) @doc)]))
  (#any-of? @_attribute "doc" "moduledoc" "typedoc"))
(unary_operator
  operator: "@"
  operand: (call target: (_) @_attribute)
  (#any-of? @_attribute "doc" "typedoc" "spec" "impl" "deprecated" "tag")) @decorator
(unary_operator
  operator: "@"
  operand: (call
    target: (_) @_attribute
    (arguments (binary_operator left: [(identifier) @name (call target: (_) @name)] operator: "::")))
  (#any-of? @_attribute "type" "typep" "opaque")) @class
(unary_operator
  operator: "@"
  operand: (call
    target: (_) @_attribute
    (arguments
      (binary_operator left: [(call target: (_) @name) (binary_operator left: (call target: (_) @name))])))
  (#any-of? @_attribute "callback" "macrocallback")) @function
(unary_operator
  operator: "@"
  operand: (call target: (identifier) @name)
  (#not-match? @name "^((module|type)?doc|(module|describe)?tag|spec|impl|typep?|opaque|deprecated)$")
  (#not-match? @name "^(behaviour|(macro)?callback|optional_callbacks|derive|enforce_keys)$")
  (#not-match? @name "^((after_|before_)?compile|dialyzer|external_resource|on_load)$")) @constant

(anonymous_function) @closure
(comment) @comment

; Control flow
(do_block (_) @_part)
[(rescue_block) (catch_block) (after_block)] @_handlers
(else_block (_) @statement) @else
(after_block (_) @statement)
(body (_) @statement)
(call (do_block)) @with
(call
  target: (identifier) @_keyword
  (do_block)
  (#any-of? @_keyword "if" "unless" "with")) @if
(call
  target: (identifier) @_keyword
  (arguments (keywords . (pair key: (_) @_key value: (_) @then)))
  (#any-of? @_keyword "if" "unless" "with")
  (#match? @_key "^do:")) @if
(call
  target: (identifier) @_keyword
  (arguments (keywords (pair key: (_) @_key value: (_) @else)))
  (#any-of? @_keyword "if" "unless")
  (#match? @_key "^else:"))
(call target: (identifier) @_keyword (do_block) (#eq? @_keyword "for")) @loop
(call target: (identifier) @_keyword (do_block) (#any-of? @_keyword "case" "cond" "receive")) @match @default
(else_block . (stab_clause)) @match @default
(do_block (stab_clause) @case)
(else_block (stab_clause) @case)
(after_block (stab_clause) @case)
(call target: (identifier) @_keyword (do_block) (#eq? @_keyword "try")) @try
(call
  target: (identifier) @_keyword
  (do_block [(rescue_block) (catch_block) (after_block)]) @try
  (#match? @_keyword "^def"))
(rescue_block (stab_clause) @catch)
(catch_block (stab_clause) @catch)
(after_block . [(call) (binary_operator) (identifier) (atom)]) @finally
(call target: (identifier) @_keyword (#any-of? @_keyword "raise" "reraise" "throw" "exit")) @throw

; Variables. The clauses of a `cond` are tests, not patterns.
[(quoted_content) (atom) (keyword) (alias)] @text

(unary_operator operator: "^") @_pinned
(binary_operator left: (_) @_pattern operator: ["=" "<-"])
(call
  target: (identifier) @_keyword
  (do_block (stab_clause left: [(arguments) @_pattern (binary_operator left: (_) @_pattern)]))
  (#not-eq? @_keyword "cond"))
(else_block (stab_clause left: [(arguments) @_pattern (binary_operator left: (_) @_pattern)]))
(catch_block (stab_clause left: [(arguments) @_pattern (binary_operator left: (_) @_pattern)]))
(rescue_block
  (stab_clause left: (arguments [(identifier) @_pattern (binary_operator left: (_) @_pattern)])))
(anonymous_function (stab_clause left: (arguments) @_pattern))
