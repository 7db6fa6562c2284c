def palindrome(s, lo, hi):
    if lo >= hi:
        return True
    if s[lo] != s[hi]:
        return False
    return palindrome(s, lo+1, hi-1)
