def palindrome(word, lo, hi):
    if lo >= hi:
        return True
    if word[lo] != word[hi]:
        return False
    return palindrome(word, lo+1, hi-1)
