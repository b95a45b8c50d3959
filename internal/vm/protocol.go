package vm

import "slices"

// ProtocolName is the Payload of a Protocol object.
type ProtocolName string

// A ProtocolDef is a protocol of the program.
type ProtocolDef struct {
	Inherits []string
	Methods  []ProtocolMethod
}

// A ProtocolMethod is a method that a protocol declares.
type ProtocolMethod struct {
	Selector, Encoding string
	Class, Optional    bool
}

// AddProtocol records a protocol of the program.
func (m *Image) AddProtocol(name string, def ProtocolDef) { m.protocols[name] = def }

// Protocol returns the Protocol object of that name. Its Payload is a [ProtocolName].
func (c *Call) Protocol(name string) *Object {
	return c.Singleton("@protocol "+name, func() *Object {
		return c.NewImmortal(c.classOr("Protocol", "NSObject"), ProtocolName(name))
	})
}

// FindProtocol is [Call.Protocol], but nil if nothing declares the protocol.
func (c *Call) FindProtocol(name string) *Object {
	_, own := c.p.image.protocols[name]
	if _, native := c.p.image.prelude.Inherited(name); !own && !native {
		return nil
	}
	return c.Protocol(name)
}

// ProtocolMethods returns the methods that one of the program's protocols itself declares.
func (c *Call) ProtocolMethods(name string) []ProtocolMethod {
	return c.p.image.protocols[name].Methods
}

// WithInherited returns a protocol and all that it inherits.
func (c *Call) WithInherited(name string) []string { return c.p.image.withInherited([]string{name}) }

func (m *Image) withInherited(pending []string) (all []string) {
	for seen := map[string]bool{}; len(pending) > 0; pending = pending[1:] {
		if name := pending[0]; !seen[name] {
			native, _ := m.prelude.Inherited(name)
			seen[name], all = true, append(all, name)
			pending = append(append(pending, m.protocols[name].Inherits...), native...)
		}
	}
	return all
}

// Protocols returns those that k itself adopts.
func (k *Class) Protocols() []string {
	all := slices.Concat(k.instances.additions().protocols, k.def.Protocols)
	if k.def.native != nil {
		all = append(all, k.p.image.prelude.Adopted(k.def.Name)...)
	}
	return all
}

// AddProtocol makes k adopt a protocol for the rest of this run, unless it does already.
func (k *Class) AddProtocol(name string) (added bool) {
	added = !k.Adopts(name)
	if added {
		to := k.instances.additions()
		to.protocols = append(to.protocols, name)
	}
	return added
}

// Adopts reports whether k itself adopts the protocol, or one that inherits it.
func (k *Class) Adopts(protocol string) bool {
	return slices.Contains(k.p.image.withInherited(k.Protocols()), protocol)
}

// Conforms is [Class.Adopts] for k or any of its superclasses.
func (k *Class) Conforms(protocol string) bool {
	for k != nil && !k.Adopts(protocol) {
		k = k.super
	}
	return k != nil
}
