#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pem.h>
#include <openssl/x509.h>
#include <openssl/x509v3.h>

/// Generates an elliptic-curve key. Swift cannot call the variadic EVP_PKEY_Q_keygen itself.
static inline EVP_PKEY *generate_curve_key(const char *curve) { return EVP_PKEY_Q_keygen(NULL, NULL, "EC", curve); }
