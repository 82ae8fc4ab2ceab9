# Prints the names that Ruby's parser finds in some files, as references.py reads them.
require "prism"

def role_of(node, is_local)
  case node
  when Prism::DefNode, Prism::ClassNode, Prism::ModuleNode
    "definition"
  when Prism::ConstantWriteNode, Prism::ConstantOrWriteNode, Prism::ClassVariableWriteNode, Prism::GlobalVariableWriteNode
    return "definition" if node.value.is_a?(Prism::LambdaNode)

    is_local ? "local" : "constant"
  when Prism::LocalVariableWriteNode, Prism::InstanceVariableWriteNode
    node.value.is_a?(Prism::LambdaNode) ? "definition" : "local"
  end
end

def report(node, path, is_local)
  named = node.is_a?(Prism::ConstantPathWriteNode) ? node.target : node
  role = named == node ? role_of(node, is_local) : (is_local ? "local" : "constant")
  puts [path, node.location.start_line, role, named.name].join("\t") if role
  is_local ||= node.is_a?(Prism::DefNode) || node.is_a?(Prism::BlockNode)
  node.compact_child_nodes.each { |child| report(child, path, is_local) }
end

ARGV.each { |path| report(Prism.parse_file(path).value, path, false) }
