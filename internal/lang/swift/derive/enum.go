package derive

import (
	"fmt"
	"strings"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/syntax"
)

func (s *shape) cases() (all []*syntax.EnumCase) {
	for _, member := range s.Members {
		if d, ok := member.(*syntax.CaseDecl); ok {
			all = append(all, d.Cases...)
		}
	}
	return all
}

// enumMembers writes the coding of an enum with no raw type: an object whose one key is the case, and holds an object of its payload.
func (s *shape) enumMembers(m *module) coding {
	var keys, cases, reads, writes strings.Builder
	for _, c := range s.cases() {
		name, keyType := "`"+c.Name+"`", strings.ToUpper(c.Name[:1])+c.Name[1:]+"CodingKeys"
		var labels, values, names, stores []string
		for i, part := range c.Payload {
			key, label, suffix := fmt.Sprintf("_%d", i), "", ""
			if part.Label != "" {
				key, label = "`"+part.Label+"`", "`"+part.Label+"`: "
			}
			if m.isOptional(part.Type, s.path) {
				suffix = "IfPresent"
			}
			labels = append(labels, "case "+key+"\n")
			values = append(values, fmt.Sprintf("%stry parts.decode%s(_wanted(), forKey: .%s)", label, suffix, key))
			names = append(names, fmt.Sprintf("let part%d", i))
			stores = append(stores, fmt.Sprintf("try parts.encode%s(part%d, forKey: .%s)\n", suffix, i, key))
		}
		if m.byPath[s.path+"."+keyType] == nil {
			fmt.Fprintf(&keys, "enum %s: CodingKey {\n%s}\n", keyType, strings.Join(labels, ""))
		}
		parts := fmt.Sprintf("container.nestedContainer(keyedBy: %s.self, forKey: .%s)\n", keyType, name)
		fmt.Fprintf(&cases, "case %s\n", name)
		fmt.Fprintf(&reads, "if container.contains(.%s) {\nlet parts = try %sself = .%[1]s%[3]s\nreturn\n}\n", name, parts, parenthesized(values))
		fmt.Fprintf(&writes, "case .%s%s:\nvar parts = %s%s", name, parenthesized(names), parts, strings.Join(stores, ""))
	}
	if m.byPath[s.path+".CodingKeys"] == nil {
		fmt.Fprintf(&keys, "enum CodingKeys: CodingKey {\n%s}\n", cases.String())
	}
	return coding{
		keys:   keys.String(),
		decode: "let container = try decoder.container(keyedBy: CodingKeys.self)\nif container.allKeys.count == 1 {\n" + reads.String() + "}\nthrow container._notOneCase(of: Self.self)\n",
		encode: "switch self {\n" + writes.String() + "}\n",
	}
}

func parenthesized(parts []string) string {
	if len(parts) == 0 {
		return ""
	}
	return "(" + strings.Join(parts, ", ") + ")"
}
