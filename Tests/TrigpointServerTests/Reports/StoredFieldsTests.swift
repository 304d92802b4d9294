import Formats
import Foundation
import Testing
import TrigpointAPI

@testable import TrigpointServices

struct StoredFieldsTests {
    @Test func theFastParserAgreesWithJSONDecoderOrReturnsNil() throws {
        let values: [FieldValue] = [
            .text(""), .text("é中, }"), .text("a\"b"), .text("a\\"), .text("\n"), .number(-1.5), .number(0),
            .number(1e21),
            .number(1e-7), .flag(true), .list(["a"]),
        ]
        var read = 0
        for first in values {
            for second in values {
                let fields = ["a": first, "é:": second]
                for json in try [fields.fastJSONBytes(), Array(JSONEncoder().encode(fields))] {
                    guard let quick = [String: FieldValue](plainJSON: String(decoding: json, as: UTF8.self)) else {
                        continue
                    }
                    #expect(quick == fields)
                    read += 1
                }
            }
        }
        #expect(read == 2 * 4 * 4 && [String: FieldValue](plainJSON: "{}") == [:])
    }
}
