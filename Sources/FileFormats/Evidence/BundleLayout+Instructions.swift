extension BundleLayout {
    /// The README in each bundle, which may be opened when neither the server nor its manual is at hand.
    public static let instructions = #"""
        This is a Trigpoint evidence bundle: photos as they arrived, with what was recorded about them.

        Check it with `trigpoint verify BUNDLE.zip`, or on the page /verify of any Trigpoint server. Or unpack it, and run
        these lines in its folder with `sh -e`:

            sha256sum server-key.der
            openssl dgst -sha256 -keyform DER -verify server-key.der -signature manifest.sig manifest.sha256
            sha256sum --check --quiet manifest.sha256
            files=$(find . ! -type d | cut -c3-)
            known=$(cut -c67- manifest.sha256; printf '%s\n' manifest.sha256 manifest.sig server-key.der)
            if echo "$files" | grep -vxF "$known"; then echo "Those were added."; exit 1; fi
            for photo in photos/*/; do
              [ -e "$photo/record.sig" ] || { echo "$photo: no device signed it"; continue; }
              openssl dgst -sha256 -keyform DER -verify "$photo/device-key.der" -signature "$photo/record.sig" "$photo/record.json"
              grep -q "$(sha256sum "$photo"/original.* | cut -c1-64)" "$photo/record.json"
            done

        The first line prints the fingerprint of the server's key. Compare it with the one that the server's operator
        has given you by another way: anyone can seal a bundle with a key of their own.

        If the bundle has a folder `timestamps`, an outside authority has confirmed when the photos had arrived. Get that
        authority's root certificate, save it beside the bundle's folder as `authority.pem`, and run:

            for stamped in photos/*/stamped.sha256; do
              sha256sum --check --quiet "$stamped"
              hashes=$(grep -lx "$(sha256sum <"$stamped" | cut -c1-64)" timestamps/*.txt)
              openssl ts -verify -data "$hashes" -in "${hashes%.txt}.tsr" -CAfile ../authority.pem
              echo "$stamped: $(openssl ts -reply -in "${hashes%.txt}.tsr" -text | grep 'Time stamp')"
            done

        The seal shows that nothing has changed since the export, and a device's signature that a photo and its record
        have not changed since capture. Neither shows that the scene, the position or the time was real, nor that the
        bundle holds every photo that was taken.

        """#
}
