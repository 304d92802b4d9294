import CVips
import TrigpointCore

extension Credit {
    /// Returns the picture with this credit in place of all its metadata, in the fields that photo desks read.
    func written(into raster: Raster) throws -> Raster {
        let copy = try Raster { picture_copy(raster.image, $0) }
        let names = vips_image_get_fields(copy.image)
        defer { g_strfreev(names) }
        var name = names
        while let text = name?.pointee {
            vips_image_remove(copy.image, text)
            name = name?.successor()
        }
        // libvips takes a last part in brackets for its own note of the tag's type, and drops it.
        vips_image_set_string(copy.image, "exif-ifd0-Artist", "\(creator) (ASCII)")
        vips_image_set_string(copy.image, "exif-ifd0-Copyright", "\(line) (ASCII)")
        return try copy.setting(.xmp, to: Array(packet.utf8))
    }

    private var packet: String {
        func list(_ kind: String, _ text: String) -> String {
            let language = kind == "rdf:Alt" ? [("xml:lang", "x-default")] : []
            return XML.element(kind, XML.element("rdf:li", attributes: language, text.escapedForXML))
        }
        let description = XML.element(
            "rdf:Description",
            attributes: [
                ("rdf:about", ""), ("xmlns:dc", "http://purl.org/dc/elements/1.1/"),
                ("xmlns:photoshop", "http://ns.adobe.com/photoshop/1.0/"),
                ("xmlns:xmpRights", "http://ns.adobe.com/xap/1.0/rights/"), ("photoshop:Credit", line),
                ("xmpRights:WebStatement", licenceURL),
            ],
            XML.element("dc:title", list("rdf:Alt", title)) + XML.element("dc:creator", list("rdf:Seq", creator))
                + XML.element("dc:rights", list("rdf:Alt", line)))
        return XML.element(
            "x:xmpmeta", attributes: [("xmlns:x", "adobe:ns:meta/")],
            XML.element(
                "rdf:RDF", attributes: [("xmlns:rdf", "http://www.w3.org/1999/02/22-rdf-syntax-ns#")], description))
    }
}
