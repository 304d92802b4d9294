import HTTPServer
import TrigpointCommon

/// The OpenAPI document. It is generated on first use, because that would otherwise be most of the startup time.
package actor APIDescription {
    private let operations: [any DescribedOperation]
    private lazy var generated = Result { try openAPIDocument(for: operations) }
    private lazy var encoded = Result { try Response.json(generated.get()) }

    init(of operations: [any DescribedOperation]) { self.operations = operations }

    package var document: JSON { get throws { try generated.get() } }
    var response: Response { get throws { try encoded.get() } }
}
