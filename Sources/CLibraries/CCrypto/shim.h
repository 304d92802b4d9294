#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pem.h>
#include <openssl/ts.h>
#include <openssl/x509.h>
#include <openssl/x509v3.h>

/// Generates an elliptic-curve key. Swift cannot call the variadic EVP_PKEY_Q_keygen itself.
static inline EVP_PKEY *generate_curve_key(const char *curve) { return EVP_PKEY_Q_keygen(NULL, NULL, "EC", curve); }

/// Returns the certificate of a message's first signer, which the message owns. Swift cannot call the stack's macros.
static inline X509 *first_signer(PKCS7 *message) {
    STACK_OF(X509) *signers = PKCS7_get0_signers(message, NULL, 0);
    X509 *first = sk_X509_value(signers, 0);
    sk_X509_free(signers);
    return first;
}

/// Writes a certificate's subject as UTF-8. Swift cannot see the flags' macros.
static inline int print_subject(BIO *stream, const X509 *certificate) {
    return X509_NAME_print_ex(stream, X509_get_subject_name(certificate), 0, XN_FLAG_RFC2253 & ~ASN1_STRFLGS_ESC_MSB);
}
