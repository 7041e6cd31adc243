/* Makes every call of key generation, signing and verification, for all 12 sets, on the back end that INIT names.
 * It is linked to measure the library, and never run. */
#include "gibbon.h"

typedef void function(void);

function *const calls[] = {
    (function *)INIT,
    (function *)gibbon_abort,
    (function *)gibbon_zeroize,
    (function *)gibbon_keygen,
    (function *)gibbon_keygen_from_seed,
    (function *)gibbon_sign,
    (function *)gibbon_verify,
    (function *)gibbon_load_key,
    (function *)gibbon_sign_start,
    (function *)gibbon_message,
    (function *)gibbon_sign_second_pass,
    (function *)gibbon_sign_read,
    (function *)gibbon_sign_finish,
    (function *)gibbon_verify_start,
    (function *)gibbon_verify_write,
    (function *)gibbon_verify_finish,
};

const gibbon_params *const sets[] = {
#define GIBBON_SET(id, name, family, n, h, d, a, k, lg_w) &gibbon_slh_dsa_##id,
#include "gibbon_sets.def"
};
