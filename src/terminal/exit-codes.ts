export const WRONG_CALL = 2;
export const OWN_FAILURE = 3;
