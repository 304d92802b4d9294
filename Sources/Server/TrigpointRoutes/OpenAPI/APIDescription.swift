import HTTPServer
import TrigpointCommon

/// The OpenAPI document, made when it is first asked for: making it would be most of a server's start.
package actor APIDescription {
    private let operations: [any DescribedOperation]
    private lazy var made = Result { try openAPIDocument(for: operations) }
    private lazy var encoded = Result { try Response.json(made.get()) }

    init(of operations: [any DescribedOperation]) { self.operations = operations }

    package var document: JSON { get throws { try made.get() } }
    var response: Response { get throws { try encoded.get() } }
}
